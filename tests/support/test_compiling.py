import numba
import numpy as np
import pytest

from lexact.support.jit import inlined, kernel, large_kernel, vectorised


@pytest.mark.parametrize(
    ("outer", "inner", "has_vectors"),
    [(kernel, inlined, True), (large_kernel, inlined, False), (large_kernel, vectorised, True)],
)
def test_which_loops_are_vectorised(outer, inner, has_vectors):
    @inner
    def total(numbers):
        found = 0
        for number in numbers:
            found += number
        return found

    doubled = outer(lambda numbers: 2 * total(numbers))
    doubled._cache = numba.core.caching.NullCache()
    assert doubled(np.arange(100)) == 9900
    assert ("x i64>" in doubled.inspect_llvm(doubled.signatures[0])) == has_vectors
