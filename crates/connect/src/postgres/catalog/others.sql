-- What belongs to no table, and is not carried.
SELECT kind || ' ' || concat(nullif(nspname, 'public') || '.', name)
FROM (
  SELECT CASE relkind WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized view' ELSE 'foreign table' END, relname, relnamespace, tableoid, oid
  FROM pg_class WHERE relkind IN ('v', 'm', 'f') AND NOT relispartition
  UNION ALL
  SELECT CASE prokind WHEN 'p' THEN 'procedure' ELSE 'function' END, proname, pronamespace, tableoid, oid FROM pg_proc
) other (kind, name, namespace, class, id) JOIN pg_namespace n ON n.oid = namespace
WHERE nspname !~ '^pg_' AND nspname <> 'information_schema'
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = class AND objid = id AND deptype IN ('e', 'i'))
UNION
SELECT 'the contents of large objects' WHERE EXISTS (SELECT FROM pg_largeobject_metadata)
ORDER BY 1
