# One image for all three services. From the top of the repository:
#   docker build -f deploy/Dockerfile -t affray:0.1.0 .
# BASE needs glibc, and Python 3.11 or newer as python3, with venv.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
WORKDIR /source
COPY . .
RUN python3 -m venv /opt/affray \
 && /opt/affray/bin/pip install --no-cache-dir --only-binary :all: --constraint constraints.txt .

FROM ${BASE}
LABEL org.opencontainers.image.title="Affray" org.opencontainers.image.licenses="MIT"
COPY --from=build /opt/affray /opt/affray

# Kernels are compiled when a zone server starts, not here: numba won't read a cache that it
# can't write to, and what it caches is good only for the model of CPU that compiled it.
RUN install -d -o 10001 -g 10001 /var/cache/affray && install -d /plugins
ENV PATH=/opt/affray/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/affray \
    PYTHONDONTWRITEBYTECODE=1 \
    AFFRAY_HOST=0.0.0.0 \
    AFFRAY_OPS_PORT=9090 \
    AFFRAY_LOG_FORMAT=json

# Modules in AFFRAY_PLUGINS are also looked for in the working folder.
WORKDIR /plugins
# A number, because Kubernetes can't tell that a name isn't root.
USER 10001:10001
EXPOSE 8000 8001 8002 9090
ENTRYPOINT ["affray"]
CMD ["--help"]
