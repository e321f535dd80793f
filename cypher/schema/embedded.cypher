// LadybugDB's tables. docs/graph.md says what each property means.

// Neo4j's names for two functions
CREATE MACRO split(text, mark) AS string_split(text, mark);
CREATE MACRO toInteger(text) AS to_int64(text);

// The store itself
CREATE NODE TABLE Bibgraph(bibgraph_id STRING PRIMARY KEY, format INT64, revision INT64);
CREATE NODE TABLE Setting(bibgraph_id STRING PRIMARY KEY, value STRING);
CREATE NODE TABLE Task(bibgraph_id STRING PRIMARY KEY, stage STRING, subjects STRING);

// Evidence
CREATE NODE TABLE File(
  bibgraph_id STRING PRIMARY KEY, path STRING, sha256 STRING, fingerprint STRING, stamp STRING,
  failure STRING);
CREATE NODE TABLE Document(
  bibgraph_id STRING PRIMARY KEY, sha256 STRING, item INT64, path STRING, source STRING,
  style STRING, in_corpus BOOLEAN, page_count INT64, unresolved INT64, warnings STRING[],
  sentences STRING, record STRING, entries STRING, text_bytes INT64, digest STRING, anchored STRING);
CREATE NODE TABLE Variant(
  bibgraph_id STRING PRIMARY KEY, family STRING, given STRING, names STRING, year INT64,
  first_year INT64, title STRING, numbers STRING, container STRING, volume STRING, page STRING,
  form STRING, letter STRING, scope STRING, doi STRING, isbn STRING, catalogue STRING,
  block_title STRING, block_start STRING, block_end STRING, block_year STRING,
  block_first_year STRING, work STRING);
CREATE NODE TABLE Correction(bibgraph_id STRING PRIMARY KEY, summary STRING, content STRING);
CREATE NODE TABLE Journal(
  bibgraph_id STRING PRIMARY KEY, name STRING, title_key STRING, issn STRING, eissn STRING,
  citescore DOUBLE, sjr DOUBLE, quartile STRING, year INT64, publisher STRING);
CREATE REL TABLE `IS`(FROM Document TO Variant, work STRING);
// A checkpoint rewrites a relationship's columns whole and twice, and its lists very slowly. So
// long text and lists belong on nodes.
CREATE REL TABLE MENTIONS(
  FROM Document TO Variant, position INT64, count INT64, origin STRING, raw STRING, page INT64,
  work STRING);

// Derived from the evidence
CREATE NODE TABLE Publication(
  bibgraph_id STRING PRIMARY KEY, key STRING, name STRING, title STRING, year INT64, years INT64[],
  authors STRING[], kind STRING, container STRING, container_key STRING, issn STRING, doi STRING,
  isbn STRING, title_hash STRING, paperId STRING, dblp_key STRING, openalex STRING,
  in_corpus BOOLEAN, cited_by INT64, times_cited INT64, work STRING, key_group STRING,
  key_wanted STRING, key_pinned BOOLEAN, digest STRING);
CREATE NODE TABLE Person(
  bibgraph_id STRING PRIMARY KEY, name STRING, family STRING, given STRING, authorId STRING,
  block STRING);
CREATE REL TABLE RESEMBLES(
  FROM Variant TO Variant, verdict STRING, rule STRING, author INT64, given INT64, shared INT64,
  coauthors INT64, title INT64, main INT64, part INT64, inside BOOLEAN, words INT64,
  main_words INT64, only_a INT64, only_b INT64, contrast BOOLEAN, numbers INT64, reply INT64,
  generic BOOLEAN, venue INT64, place INT64, holds BOOLEAN, same_year BOOLEAN);
CREATE REL TABLE VARIANT_OF(FROM Variant TO Publication, rule STRING);
CREATE REL TABLE CITES(
  FROM Publication TO Publication, weight INT64, count INT64, origin STRING, derived BOOLEAN);
CREATE REL TABLE AUTHORED(FROM Person TO Publication, position INT64, derived BOOLEAN);
CREATE REL TABLE EDITED(FROM Person TO Publication, position INT64, derived BOOLEAN);
CREATE REL TABLE PUBLISHED_IN(FROM Publication TO Journal, derived BOOLEAN);
