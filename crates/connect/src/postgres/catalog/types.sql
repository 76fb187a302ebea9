-- Each type, collation and extension that users made, how to make it again, and the types that it is made of.
SELECT json_build_object(
  'id', t.oid::bigint,
  'needs', ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped
                 UNION ALL SELECT unnest(ARRAY[coalesce(d.refobjid, 0), t.typcollation, t.typbasetype, t.typelem, coalesce(r.rngsubtype, 0)]))::bigint[],
  'definition', CASE
    WHEN d.refobjid IS NOT NULL THEN NULL
    WHEN t.typtype IN ('e', 'd', 'c', 'r') THEN json_build_object(
      'object', CASE t.typtype WHEN 'd' THEN 'DOMAIN ' ELSE 'TYPE ' END || format_type(t.oid, NULL),
      'schema', nullif(n.nspname, 'public'),
      'body', CASE t.typtype
        WHEN 'e' THEN format('AS ENUM (%s)', (
          SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid))
        WHEN 'c' THEN format('AS (%s)', (
          SELECT string_agg(format('%I %s', attname, format_type(atttypid, atttypmod)), ', ' ORDER BY attnum)
          FROM pg_attribute WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped))
        WHEN 'r' THEN format('AS RANGE (SUBTYPE = %s)', format_type(r.rngsubtype, NULL))
        ELSE concat('AS ', format_type(t.typbasetype, t.typtypmod), (
          SELECT format(' COLLATE %s.%I', collnamespace::regnamespace, collname) FROM pg_collation
          WHERE oid = t.typcollation AND collname <> 'default'), ' DEFAULT ' || pg_get_expr(t.typdefaultbin, 0),
          CASE WHEN t.typnotnull THEN ' NOT NULL' END, (
          SELECT string_agg(format(' CONSTRAINT %I %s', conname, pg_get_constraintdef(oid)), '' ORDER BY conname)
          FROM pg_constraint WHERE contypid = t.oid AND contype = 'c' AND convalidated))
      END)
  END)
FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace
LEFT JOIN pg_range r ON r.rngtypid = t.oid
LEFT JOIN pg_depend d ON d.classid = 'pg_type'::regclass AND d.objid = t.oid AND d.deptype = 'e'
WHERE n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  AND NOT EXISTS (SELECT FROM pg_class c WHERE c.oid = t.typrelid AND c.relkind <> 'c')
UNION ALL
SELECT json_build_object('id', c.oid::bigint, 'needs', '[]'::json, 'definition', json_build_object(
  'object', format('COLLATION %I.%I', n.nspname, collname),
  'schema', nullif(n.nspname, 'public'),
  'body', CASE collprovider
    WHEN 'c' THEN format('(LC_COLLATE = %L, LC_CTYPE = %L)', collcollate, collctype)
    ELSE format('(PROVIDER = %s, LOCALE = %L, DETERMINISTIC = %s%s)', CASE collprovider WHEN 'i' THEN 'icu' ELSE 'builtin' END,
      coalesce(to_jsonb(c) ->> 'colllocale', to_jsonb(c) ->> 'colliculocale', collcollate), collisdeterministic::text,
      ', RULES = ' || quote_literal(to_jsonb(c) ->> 'collicurules'))
  END))
FROM pg_collation c JOIN pg_namespace n ON n.oid = c.collnamespace WHERE n.nspname !~ '^pg_'
UNION ALL
SELECT json_build_object('id', e.oid::bigint, 'needs', '[]'::json, 'definition', json_build_object(
  'object', format('EXTENSION %I', extname), 'schema', nullif(n.nspname, 'public'), 'body', format('SCHEMA %I CASCADE', n.nspname)))
FROM pg_extension e JOIN pg_namespace n ON n.oid = e.extnamespace
