"""A matrix product on chosen rows, too small for BLAS. Like `simd.py`, it holds no word2vec."""

from itertools import product
from typing import Any

import numpy as np
from numba import types
from numba.core.cgutils import alloca_once_value, for_range, for_range_slice

from w2vlib.training.compiled.simd import FUSE, LANES, LINE, Operand, intrinsic, row_of, spread

SUMS = 2 * LANES - 3  # the registers that are free to hold running sums


@intrinsic
def add_product(_: Any, out: Any, places: Any, W: Any, M: Any, rows: Any) -> Any:
    """out[places] += W @ M[rows]. Loading is the slow part, so two results share each load."""
    kinds, lines = (out, places, W, M, rows), row_of(M).lines

    def code(context: Any, builder: Any, _: Any, args: Any) -> None:
        out, places, W, M, rows = (Operand(context, builder, *it) for it in zip(kinds, args))

        def add_to(total: Any, line: Any) -> None:
            builder.store(builder.fadd(builder.load(total), line, flags=FUSE), total)

        def add_results(*results: Any) -> None:
            """Work along the rows in strips, so that each strip's sums stay in registers."""
            for strip in np.array_split(range(lines), np.ceil(lines / (SUMS // len(results)))):
                sums = {k: alloca_once_value(builder, LINE(None)) for k in product(results, strip)}
                with for_range(builder, rows.size) as j:
                    source = M.lines(builder.load(rows.address([j.index])))
                    for (i, line), total in sums.items():
                        weight = spread(builder, builder.load(W.address([i, j.index])))
                        add_to(total, builder.fmul(weight, builder.load(source[line]), flags=FUSE))
                for (i, line), total in sums.items():
                    add_to(out.lines(builder.load(places.address([i])))[line], builder.load(total))

        number = places.size.type
        even = builder.and_(places.size, number(-2))
        with for_range_slice(builder, number(0), even, number(2)) as (i, _):
            add_results(i, builder.add(i, number(1)))
        with for_range(builder, places.size, even) as last:
            add_results(last.index)

    return types.void(*kinds), code
