// The bitboard search for a GPU. After a change here, run crates/nqueens/tools/make_ptx.py.
//
// A launch gets a list of boards. Each way to choose one allowed square in each of a board's first
// two rows is a ticket. Threads draw tickets until none is left, so all stay busy however the
// searches differ in length. No thread waits for another, or reads what another has written.
//
// It includes nothing, and is also compiled as plain C++ by tests/gpu/mock_driver.cpp.

typedef unsigned int u32;
typedef unsigned long long u64;

// batch.rs and driver.rs repeat these.
constexpr u32 THREADS = 128;
constexpr u32 MAX_ROWS = 15;
constexpr u32 TICKET_ROWS = 2;
constexpr u32 GAP_BITS = 4;
constexpr u32 TICKET_SHIFT = 44;

// A ticket's rows have one square each and the last row has one column, so they leave no sibling.
constexpr u32 STACK_DEPTH = MAX_ROWS - TICKET_ROWS - 1;

struct Board {
    u32 first_ticket;
    u32 rows;
    // From the lowest bits up, each row's distance from the one before.
    u32 gaps_low, gaps_high;
    // Zero from `rows` on, which ends the search there.
    u32 allowed[MAX_ROWS + 1];
};

// A partial board: its columns, and the attacked and the untried squares of its next row.
struct alignas(16) Node {
    u32 columns, rising, falling, open;
};

// The last board whose tickets begin at or before this one.
__device__ inline u32 owner(const Board *boards, u32 count, u32 ticket) {
    u32 low = 0, high = count;
    while (high - low > 1) {
        const u32 middle = (low + high) / 2;
        if (boards[middle].first_ticket <= ticket) low = middle;
        else high = middle;
    }
    return low;
}

// Takes the lowest digit off `choices`, in the base of the number of squares, and gives that square.
__device__ inline u32 choose(u32 squares, u32 &choices) {
    const u32 base = __popc(squares);
    for (u32 skipped = choices % base; skipped > 0; skipped--) squares &= squares - 1;
    choices /= base;
    return squares & -squares;
}

// Each ticket adds its solutions to its board's result, and 1 from bit TICKET_SHIFT up. So the host
// can tell that none was lost or counted twice. `drawn` and `results` must start at zero.
extern "C" __global__ void __launch_bounds__(THREADS)
    count_boards(const Board *boards, u32 count, u32 tickets, u32 *drawn, u64 *results) {
    // The thread is the last index, so that the threads of a warp use different banks.
    __shared__ Node stack[STACK_DEPTH][THREADS];
    __shared__ u32 allowed[MAX_ROWS + 1][THREADS];
    const u32 thread = threadIdx.x;

    Node node = {0, 0, 0, 0};
    u32 height = 0, rows = 0;
    u64 gaps = 0, found = 0;
    u64 *result = nullptr;

    // One flat loop that places one queen a turn, so that the threads of a warp stay in step.
    for (;;) {
        if (node.open == 0 && height == 0) {
            if (result) atomicAdd(result, (1ull << TICKET_SHIFT) + found);
            const u32 ticket = atomicAdd(drawn, 1u);
            if (ticket >= tickets) return;

            const u32 place = owner(boards, count, ticket);
            const Board &board = boards[place];
            u32 choices = ticket - board.first_ticket;
            rows = board.rows;
            for (u32 row = 0; row <= MAX_ROWS; row++) {
                const u32 squares = board.allowed[row];
                allowed[row][thread] = row < TICKET_ROWS && row < rows ? choose(squares, choices) : squares;
            }
            gaps = u64(board.gaps_high) << 32 | board.gaps_low;
            result = results + place;
            found = 0;
            node = {0, 0, 0, allowed[0][thread]};
        }
        if (node.open == 0 && height > 0) node = stack[--height][thread];

        const u32 queen = node.open & -node.open;
        node.open ^= queen;
        if (node.open != 0) stack[height++][thread] = node;

        node.columns |= queen;
        const u32 row = __popc(node.columns);
        const u32 gap = u32(gaps >> (GAP_BITS * row)) & ((1u << GAP_BITS) - 1);
        node.rising = (node.rising | queen) << gap;
        node.falling = (node.falling | queen) >> gap;
        node.open = allowed[row][thread] & ~(node.columns | node.rising | node.falling);
        found += row == rows;
    }
}
