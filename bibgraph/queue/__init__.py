"""Ingest on many machines: Celery carries locations, and workers write to Neo4j."""
