import os
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.utils.functional import SimpleLazyObject

from core.runtime import host
from sengoku import limits
from sengoku.hosting import environment, mail

_package = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = _package if (_package / "templates").is_dir() else _package.parent

DEBUG = False
# Lazy, so that asking for help or mistyping a command creates no data folder.
SECRET_KEY = SimpleLazyObject(host.secret_key)
DATABASES = {"default": environment.database_settings(os.environ.get("DATABASE_URL", ""))}
PRIVATE_DATABASE = False  # Until a command starts one.

_mail = mail.mail_settings()
globals().update(_mail)
SENDS_MAIL = bool(_mail)

PUBLIC_URL = environment.public_url()
# `sengoku serve` fills these in from its flags.
LAN_URL = ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.bracketed(urlsplit(PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
TRUSTED_PROXIES = environment.trusted_proxies()
PLAYERS_PER_ADDRESS = environment.players_per_address()
HOURLY_QUOTAS, SLOW_ROUTES = limits.HOURLY_QUOTAS, limits.SLOW_ROUTES

_https = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
# Over plain HTTP a browser ignores this header, and says so as an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
SECURE_REFERRER_POLICY = "same-origin"  # Some paths are secret links.
if _https:
    # Only a request that a trusted proxy says was plain HTTP is redirected: see core/limits/addresses.py.
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Browsers' preload list takes only a whole domain, and is slow to leave. Its owner must decide that.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 2**19
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1000
DATA_UPLOAD_MAX_NUMBER_FILES = 10

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "core.ui",
    "core.limits",
    "core.accounts",
    "core.notices",
    "core.offline",
    "core.engine",
    "armies",
    "armies.catalogues",
    "pregame",
    "battles",
    "battles.companion",
    "battles.sonae",
    "battles.banzai",
    "clubs",
    "clubs.letters",
    "clubs.stories",
    "campaigns",
    "campaigns.seating",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "core.accounts.access.AccessMiddleware",
    "sengoku.old_addresses.old_addresses_middleware",
    "core.limits.cpu_time.CpuTimeMiddleware",
    "core.limits.quotas.QuotaMiddleware",
    "core.offline.device.OfflineCopiesMiddleware",
    "core.live.topics.skip_sender_middleware",
]

ROOT_URLCONF = "sengoku.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,  # For the widgets of django.forms.
        "OPTIONS": {"environment": "core.ui.jinja.environment", "context_processors": ["core.ui.jinja.csrf"]},
    }
]
FORM_RENDERER = "core.ui.forms.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# It is emptied on an upgrade, so it has a name that no folder of the host's own is likely to have.
STATIC_ROOT = host.data_folder() / "collected-static"
STORAGES = {"staticfiles": {"BACKEND": "sengoku.hosting.staticfiles.Storage"}}

# In the database, so that several processes count sign-in attempts together.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},  # Beyond this, live counts are thrown away.
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_ADAPTER = "core.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "core.accounts.forms.LoginForm",
    "signup": "core.accounts.forms.SignupForm",
    "change_password": "core.accounts.forms.ChangePasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# A whole club shares one address, so the tight limit is the one on each username.
SIGN_UPS_A_MINUTE, SIGN_INS_A_MINUTE = 4 * PLAYERS_PER_ADDRESS, 8 * PLAYERS_PER_ADDRESS
ACCOUNT_RATE_LIMITS = {
    "signup": f"{SIGN_UPS_A_MINUTE}/m/ip",
    "login": f"{SIGN_INS_A_MINUTE}/m/ip",
    "login_failed": f"{4 * PLAYERS_PER_ADDRESS}/m/ip,10/5m/key",
}
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

SESSION_ENGINE = "core.accounts.sessions"
SESSION_COOKIE_NAME = "sengoku_session"
SESSION_COOKIE_AGE = 366 * 24 * 60 * 60
CSRF_COOKIE_NAME = "sengoku_csrf"
CSRF_COOKIE_HTTPONLY = True
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"routes": {"()": "sengoku.hosting.logs.RouteFilter"}},
    "formatters": {
        "dated": {"class": "sengoku.hosting.logs.MaskingFormatter", "format": "%(asctime)s %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "filters": ["routes"], "formatter": "dated"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # A bad request has had its answer, and leaves the host nothing to do.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "uvicorn": {"level": "ERROR"},
        "psycopg.pool": {
            "level": "ERROR"
        },  # It warns of every retry. The live stream tells of an outage once.
    },
}
