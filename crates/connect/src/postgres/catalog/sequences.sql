SELECT json_build_object(
  'id', s.seqrelid::bigint,
  'name', s.seqrelid::regclass::text,
  'schema', nullif(n.nspname, 'public'),
  'declared', format_type(s.seqtypid, NULL),
  'increment', s.seqincrement,
  'options', format('MINVALUE %s MAXVALUE %s START WITH %s CACHE %s%s', s.seqmin, s.seqmax, s.seqstart, s.seqcache,
                    CASE WHEN s.seqcycle THEN ' CYCLE' END),
  'is_readable', has_schema_privilege(n.oid, 'USAGE') AND has_sequence_privilege(s.seqrelid, 'SELECT'),
  'is_owned', EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = s.seqrelid AND deptype = 'a'))
FROM pg_sequence s JOIN pg_class c ON c.oid = s.seqrelid JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE n.nspname !~ '^pg_'
