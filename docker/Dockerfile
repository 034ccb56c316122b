# From the repository's root: docker build -f docker/Dockerfile -t docsep .

FROM node:20-slim AS pages
WORKDIR /source/frontend
COPY frontend/package.json frontend/package-lock.json ./
RUN npm ci
COPY frontend/ ./
RUN npm run build

FROM python:3.11-slim AS install
WORKDIR /source
COPY pyproject.toml requirements.txt README.md ./
COPY frontend/hatch_build.py frontend/
COPY annotation/ annotation/
COPY modeling/ modeling/
COPY docsep_app/ docsep_app/
COPY --from=pages /source/docsep_app/site/ docsep_app/site/
RUN python -m venv /opt/docsep && /opt/docsep/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim
COPY --from=install /opt/docsep /opt/docsep
RUN useradd --create-home --uid 1000 docsep && install -d -o docsep -m 700 /data
USER docsep
ENV PATH=/opt/docsep/bin:$PATH DOCSEP_HOME=/data HF_HOME=/data/models
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["docsep", "serve", "--host", "0.0.0.0", "--port", "8000"]
