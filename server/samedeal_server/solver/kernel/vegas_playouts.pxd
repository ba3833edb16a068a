cimport cython

from samedeal_server.solver.kernel cimport sets
from samedeal_server.solver.kernel.playouts cimport Playouts
from samedeal_server.solver.kernel.search cimport u64
from samedeal_server.solver.kernel.vegas_table cimport VegasTable

cdef u64 ONE, SUIT
cdef int TURN, HOMEWARD, BACK, UNSEEN, ALWAYS

@cython.final
cdef class VegasPlayouts(Playouts):
    cdef VegasTable start, table
    cdef int steps[24]
    cdef int offsets[7]
    cdef int listed, face_down
    cdef u64 later, next_pass, talon

    @cython.locals(sample=int, step=int)
    cpdef list play_out(self, list steps, int first, int samples)
    @cython.locals(dealt=int, index=int)
    cdef void deal(self, int sample) noexcept
    @cython.locals(column=int)
    cdef void take(self, int step) noexcept
    @cython.locals(best=int, most=int, turning=bint, index=int, step=int, promise=int)
    cdef int choose(self) noexcept
    @cython.locals(
        top=u64, forced=int, homing=u64, card=int, fits=u64, last_home=u64, moving=u64, backs=u64
    )
    cdef int look(self) noexcept
    cdef void offer(self, int step) noexcept
    cdef void weigh_talon(self) noexcept
    @cython.locals(
        card=int, back=int, stage=int, stock=int, homeward=bint, drawn=bint,
        bit=u64, twin=u64, room=u64, home=u64, fitted=u64, fits=u64, wants=u64, opened=u64,
        shut=u64, top=u64, next_pass=u64, coming=u64, waiting=u64, stranded=u64, keys=u64,
        lower=u64, held=u64, gained=u64, lost=u64, kings=u64, near=u64,
    )
    cdef void describe(self, int step) noexcept
    cdef void count_among(self, int first, u64 cards, u64 coming, u64 waiting) noexcept
    @cython.locals(nearest=int, card=int)
    cdef int distance(self, u64 cards) noexcept
