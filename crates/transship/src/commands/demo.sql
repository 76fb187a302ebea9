CREATE TABLE ports (code TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO ports VALUES ('NLRTM', 'Rotterdam'), ('SGSIN', 'Singapore'), ('BRSSZ', 'Santos'), ('SEGOT', 'Göteborg');

CREATE TABLE shipments (
  id INTEGER PRIMARY KEY,
  port TEXT NOT NULL REFERENCES ports,
  freight NUMERIC(10,2) NOT NULL CHECK (freight > 0),
  booked_on DATE NOT NULL
);
CREATE INDEX shipments_by_port ON shipments (port);

WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 5000)
INSERT INTO shipments
SELECT n, (SELECT code FROM ports WHERE rowid = n % 4 + 1), (n * 7907 % 900000 + 100) / 100.0, date('2024-01-01', (n % 700) || ' days')
FROM numbers;

CREATE VIEW freight_by_port AS SELECT port, sum(freight) FROM shipments GROUP BY port;
