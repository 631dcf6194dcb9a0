from core.engine.seats import locked_game as locked_game  # TRANSITIONAL
