# From the repository's root: docker build -f docker/Dockerfile -t bibgraph .
FROM python:3.12.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        tesseract-ocr tesseract-ocr-deu tesseract-ocr-fra tesseract-ocr-ita \
        tesseract-ocr-nld tesseract-ocr-por tesseract-ocr-spa \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE NOTICE /src/
COPY bibgraph /src/bibgraph
COPY cypher /src/cypher
RUN pip install --no-cache-dir '/src[queue,s3,upgrade,web]' && rm -rf /src

RUN useradd --create-home --uid 1000 scholar && install -d -o scholar /data
USER scholar
WORKDIR /data
ENTRYPOINT ["bibgraph"]
