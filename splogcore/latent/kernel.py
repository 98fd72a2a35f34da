"""S and then Sᵀ times a block, in one pass over S, compiled for this processor.

SciPy's product is built for the oldest processors and for any width. Here a row of the block is
one vector register or a few. LLVM compiles it in a moment, with no compiler to install.
"""

import ctypes
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splogcore.runtime.threads import THREADS
from splogcore.transform.matrix import times
from splogcore.values.arrays import Sparse

Block = NDArray[Any]  # float32 or float64

WORTH_COMPILING = 600_000 // THREADS  # cells in one thread's shard
WIDTHS, _CACHE_LINE = (2, 4, 8, 16), 64  # other widths fill no whole registers
_COMPILING = threading.Lock()
_TYPES = {"float32": "float", "float64": "double", "int32": "i32", "int64": "i64"}

# For each row: sum = kept + Σ value × block[column], and then total[column] += value × sum.
_PROGRAM = """
define void @both_ways(i64 %rows, ptr %starts, ptr %columns, ptr %values,
                       ptr %block, ptr %kept, ptr noalias %total) {{
entry:
  %keeps = icmp ne ptr %kept, null
  br label %next
next:
  %row = phi i64 [0, %entry], [%row.1, %scatter]
  %is_left = icmp slt i64 %row, %rows
  br i1 %is_left, label %open, label %end
open:
  %row.1 = add i64 %row, 1
  %first.at = getelementptr {index}, ptr %starts, i64 %row
  %stop.at = getelementptr {index}, ptr %starts, i64 %row.1
  %first = load {index}, ptr %first.at
  %stop = load {index}, ptr %stop.at
  %kept.at = getelementptr {row}, ptr %kept, i64 %row
  br i1 %keeps, label %fetch, label %gather
fetch:
  %given = load {vector}, ptr %kept.at, align 4
  br label %gather
gather:
  %g = phi {index} [%first, %open], [%first, %fetch], [%g.1, %g.cell]
  %sum = phi {vector} [zeroinitializer, %open], [%given, %fetch], [%sum.1, %g.cell]
  %g.more = icmp slt {index} %g, %stop
  br i1 %g.more, label %g.cell, label %gathered
{gather_cell}
  %term = fmul contract {vector} %g.value, %g.row
  %sum.1 = fadd contract {vector} %sum, %term
  br label %gather
gathered:
  br i1 %keeps, label %keep, label %scatter
keep:
  store {vector} %sum, ptr %kept.at, align 4
  br label %scatter
scatter:
  %s = phi {index} [%first, %gathered], [%first, %keep], [%s.1, %s.cell]
  %s.more = icmp slt {index} %s, %stop
  br i1 %s.more, label %s.cell, label %next
{scatter_cell}
  %part = fmul contract {vector} %s.value, %sum
  %added = fadd contract {vector} %s.row, %part
  store {vector} %added, ptr %s.row.at, align 4
  br label %scatter
end:
  ret void
}}
"""
# A cell's value in every lane, and its column's row of `of`.
_CELL = """
{x}.cell:
  %{x}.1 = add {index} %{x}, 1
  %{x}.column.at = getelementptr {index}, ptr %columns, {index} %{x}
  %{x}.column = load {index}, ptr %{x}.column.at
  %{x}.one.at = getelementptr {number}, ptr %values, {index} %{x}
  %{x}.one = load {number}, ptr %{x}.one.at
  %{x}.lane = insertelement {vector} poison, {number} %{x}.one, i32 0
  %{x}.value = shufflevector {vector} %{x}.lane, {vector} poison, <{width} x i32> zeroinitializer
  %{x}.row.at = getelementptr {row}, ptr %{of}, {index} %{x}.column
  %{x}.row = load {vector}, ptr %{x}.row.at, align 4
"""


def aligned(shape: tuple[int, int], dtype: Any) -> Block:
    """Make zeros that start on a cache line, so that a row of 64 bytes lies in only one."""
    size = shape[0] * shape[1] * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return np.ndarray(shape, dtype, raw, start)


def aligned_copy(block: Block) -> Block:
    (copy := aligned((len(block), block.shape[1]), block.dtype))[:] = block
    return copy


def there_and_back(
    cells: Sparse, transposed: Sparse, block: Block, kept: Block | None = None
) -> Block:
    """Compute SᵀY, for Y = S @ `block`. With `kept`, Y is that much more, and takes its place."""
    indices, width = cells.indices, block.shape[1]
    arrays = [cells.indptr, indices, cells.data, block, kept]
    is_plain = all(one is None or one.flags.c_contiguous for one in arrays) and (
        cells.indptr.dtype == indices.dtype and cells.data.dtype == block.dtype
    )
    if is_plain and len(indices) >= WORTH_COMPILING and width in WIDTHS:
        with _COMPILING:
            compiled = _compiled(_TYPES[block.dtype.name], _TYPES[indices.dtype.name], width)
        if compiled:
            total = aligned((len(block), width), block.dtype)
            places = (None if one is None else one.ctypes.data for one in [*arrays, total])
            compiled[0](cells.shape[0], *places)
            return total
    rows = times(cells, block)
    return times(transposed, rows if kept is None else np.add(kept, rows, out=kept))


@cache
def _compiled(number: str, index: str, width: int) -> tuple[Callable[..., None], object] | None:
    """The function, and the engine that owns it. None without LLVM, or leave to run its code."""
    try:
        from llvmlite import binding as llvm

        llvm.check_jit_execution()
    except (ImportError, OSError):
        return None
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    types = {"number": number, "index": index, "width": width}
    types |= {"vector": f"<{width} x {number}>", "row": f"[{width} x {number}]"}
    text = _PROGRAM.format(
        gather_cell=_CELL.format(x="g", of="block", **types),
        scatter_cell=_CELL.format(x="s", of="total", **types),
        **types,
    )
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), jit=True
    )
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(text), machine)
    engine.finalize_object()
    signature = ctypes.CFUNCTYPE(None, ctypes.c_int64, *[ctypes.c_void_p] * 6)
    return signature(engine.get_function_address("both_ways")), engine
