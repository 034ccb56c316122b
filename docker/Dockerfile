# From the repository's root: docker build -f docker/Dockerfile -t docsep .
# Add --build-arg TORCH=cuda for a worker with NVIDIA cards.

FROM node:20-slim AS pages
WORKDIR /source/frontend
COPY frontend/package.json frontend/package-lock.json ./
RUN npm ci
COPY frontend/ ./
RUN npm run build

FROM python:3.11-slim AS install
ARG TORCH=cpu
WORKDIR /source
COPY requirements.txt ./
ENV PATH=/opt/docsep/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/source/requirements.txt
# PyPI's torch brings gigabytes of CUDA libraries, and its makers' build for the CPU does not.
RUN python -m venv /opt/docsep && if [ "$TORCH" = cpu ]; then \
      pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch; \
    fi
COPY pyproject.toml README.md ./
COPY frontend/hatch_build.py frontend/
COPY annotation/ annotation/
COPY modeling/ modeling/
COPY docsep_app/ docsep_app/
COPY --from=pages /source/docsep_app/site/ docsep_app/site/
RUN pip install ".[parsing]"

FROM python:3.11-slim
COPY --from=install /opt/docsep /opt/docsep
RUN useradd --create-home --uid 1000 docsep && install -d -o docsep -m 700 /data
USER docsep
ENV PATH=/opt/docsep/bin:$PATH DOCSEP_HOME=/data HF_HOME=/data/downloads DOCSEP_CACHE=/data/cache
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=10m \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["docsep", "serve", "--host", "0.0.0.0", "--port", "8000"]
