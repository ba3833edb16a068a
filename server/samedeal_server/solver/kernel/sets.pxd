cimport cython

from samedeal_server.solver.kernel.search cimport u64

cdef u64 ONE, ALL_BITS, DECK, ACES, KINGS, BLACK, GAP, TWOS, FOURS, EIGHTS, BYTES

cdef int count(u64 cards) noexcept
cdef int lowest(u64 cards) noexcept
@cython.locals(pairs=u64)
cdef u64 opposite(u64 cards) noexcept
cdef u64 riders(u64 cards) noexcept
cdef u64 holders(u64 cards) noexcept
cdef u64 bare(u64 room) noexcept
cdef u64 fitting(u64 room) noexcept
cdef u64 wanted(u64 home) noexcept
cdef u64 own_room(int card) noexcept
cdef u64 holder_room(int card) noexcept
