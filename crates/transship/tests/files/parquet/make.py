"""Writes the samples beside it with pyarrow, so that the reader is tested against another writer."""

from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

flat = {
    "u64": pa.array([2**64 - 1, None], pa.uint64()),
    "u32": pa.array([2**32 - 1, None], pa.uint32()),
    "price": pa.array([Decimal("-0.05"), None], pa.decimal128(5, 2)),
    "wall": pa.array([1709251200000001000, None], pa.timestamp("ns")),
    "moment": pa.array([-1, None], pa.timestamp("ms", "Europe/Paris")),
    "clock": pa.array([3600500, None], pa.time32("ms")),
    "label": pa.array(["a", ""]).dictionary_encode(),
    "void": pa.nulls(2),
}
pq.write_table(pa.table(flat), "flat.parquet", compression="zstd", row_group_size=1, store_schema=False)
last = pa.table({"at": [datetime.max]})
pq.write_table(last, "int96.parquet", compression="gzip", use_deprecated_int96_timestamps=True, store_schema=False)
pq.write_table(pa.table({"tags": [[1, 2]]}), "nested.parquet", store_schema=False)
pq.write_table(pa.table({"at": pa.array([1000, 1001], pa.timestamp("ns"))}), "nanoseconds.parquet", store_schema=False)
