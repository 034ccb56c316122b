"""Django and Celery settings. The defaults suit one machine with no other service."""

from pathlib import Path

from docsep_app import environment
from docsep_app.environment import variable
from docsep_app.home import data_folder, secret_key

DOCSEP_HOME = data_folder()
SITE_FOLDER = Path(__file__).parent / "site"
MODELS_FOLDER = Path(variable("DOCSEP_MODELS") or DOCSEP_HOME / "models").expanduser().resolve()

SECRET_KEY = variable("DOCSEP_SECRET_KEY") or secret_key(DOCSEP_HOME)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *variable("DOCSEP_ALLOWED_HOSTS").replace(",", " ").split()]

# With a public address, the server is behind a proxy that speaks HTTPS.
_public = environment.address("DOCSEP_URL", ("https",), "https://docsep.example.org")
PUBLIC_URL = f"https://{_public.netloc.lower()}" if _public else ""
if _public:
    ALLOWED_HOSTS.append(str(_public.hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = _public.netloc, [r"^healthz/?$"]
    SECURE_HSTS_SECONDS, SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = 180 * 24 * 3600, True, True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "docsep_app",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "docsep_app.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "docsep_app.urls"
WSGI_APPLICATION = "docsep_app.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

DATABASES = {"default": environment.database(DOCSEP_HOME)}
STORAGES = {
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    **({"shared": _bucket} if (_bucket := environment.bucket()) else {}),
}

CACHES = {
    # Counts failed sign-ins, across restarts and web servers.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "docsep_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "figures": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "figures",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
}

AUTH_USER_MODEL = "docsep_app.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600  # how long an invitation or reset link works
ACCOUNT_RATE_LIMITS = {"login_failed": "20/m/ip,5/5m/key"}
IDENTITY_PROVIDER = environment.identity_provider()
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [IDENTITY_PROVIDER] if IDENTITY_PROVIDER else []}}
SOCIALACCOUNT_ADAPTER = "docsep_app.single_sign_on.Adapter"
SOCIALACCOUNT_REQUESTS_TIMEOUT = 10
# Cookies ignore ports, so the usual names would clash with other Django sites on localhost.
SESSION_COOKIE_NAME = "docsep_session"
CSRF_COOKIE_NAME = "docsep_csrf"

MAX_UPLOAD_BYTES = 500_000_000
DATA_UPLOAD_MAX_NUMBER_FILES = 20_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = DATA_UPLOAD_MAX_NUMBER_FILES + 10
FILE_UPLOAD_HANDLERS = ["docsep_app.upload_handler.SpoolingHandler"]

TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = SITE_FOLDER
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/assets/"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "docsep_app.api.authentication.TokenAuthentication",
        "docsep_app.api.authentication.SessionCookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["docsep_app.api.plumbing.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "docsep_app.api.errors.handle_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "DocSEP",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "/favicon.svg",
    "SWAGGER_UI_SETTINGS": {"validatorUrl": None, "docExpansion": "none", "filter": True},
}

CELERY_BROKER_URL, CELERY_BROKER_TRANSPORT, CELERY_BROKER_TRANSPORT_OPTIONS = environment.broker(DOCSEP_HOME)
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False  # the sweep sends a message again, so no request waits for the broker
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "docsep_app.logs.DiscreetFormatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "waitress.queue", "kombu.connection")},
}
