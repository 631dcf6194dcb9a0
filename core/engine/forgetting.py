from core.engine.services import forget_secrets as forget_secrets  # TRANSITIONAL
