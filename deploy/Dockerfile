FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
ENV UV_PROJECT_ENVIRONMENT=/opt/patience UV_COMPILE_BYTECODE=1
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --create-home --uid 1000 patience
COPY --from=build /opt/patience /opt/patience
USER patience
WORKDIR /home/patience
RUN mkdir -m 700 backups
ENV PATH=/opt/patience/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PATIENCE_PRODUCTION=1 \
    PATIENCE_BIND=0.0.0.0:8000 \
    PATIENCE_BACKUP_DIR=/home/patience/backups \
    PATIENCE_CACHE_DIR=/home/patience/kernel \
    PATIENCE_STATIC_DIR=/home/patience/static
RUN python -m patience_site.kernels
# Production settings insist on these four, though collecting files uses none of them.
RUN PATIENCE_SECRET_KEY="$(python -c 'import secrets; print(secrets.token_urlsafe(50))')" \
    PATIENCE_HOSTS=localhost DATABASE_URL=postgres://localhost/none REDIS_URL=redis://localhost \
    patience collectstatic --noinput
EXPOSE 8000
CMD ["gunicorn", "--config", "python:patience_site.gunicorn_settings"]
