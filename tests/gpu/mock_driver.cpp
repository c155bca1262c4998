// A stand-in for NVIDIA's driver library, which runs the real kernel source on the processor.
// It is strict where the real one is: about contexts, the ends of buffers, and the kernel's name.
//
// MOCK_CUDA_DEVICES          how many devices there are (default 1)
// MOCK_CUDA_MULTIPROCESSORS  what each claims to have (default 2)
// MOCK_CUDA_FAULT            what the last device does wrong: old-driver, error, miscount or skip
// MOCK_CUDA_SOUND_LAUNCHES   how many launches it gets right before that (default 0)
// MOCK_CUDA_LOG              a file that gets a line for each launch: the device and its boards

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

// What the kernel uses of CUDA. Blocks run one after another, so one copy of shared memory will do.
#define __device__
#define __global__
#define __launch_bounds__(threads)
#define __shared__ static
#define __popc __builtin_popcount
static thread_local struct { unsigned x; } threadIdx;
template <class T> static T atomicAdd(T *sum, T term) { return __atomic_fetch_add(sum, term, __ATOMIC_RELAXED); }

#include "../../crates/nqueens/src/count/gpu/count.cu"

namespace {

enum Result {
    SUCCESS = 0,
    INVALID_VALUE = 1,
    NO_DEVICE = 100,
    INVALID_CONTEXT = 201,
    UNSUPPORTED_PTX_VERSION = 222,
    NOT_FOUND = 500,
    LAUNCH_FAILED = 719,
};
enum Attribute { MULTIPROCESSOR_COUNT = 16, MEMORY_POOLS_SUPPORTED = 115 };

struct Context {
    int device;
    std::atomic<int> launches;
    // As on a real card, a launch that fails says so later, and spoils the context for good.
    std::atomic<Result> error;
};
struct Module { Context *context; std::string ptx; };
struct Buffer { Context *context; size_t size; char *pages; size_t length; };

Context contexts[16];
thread_local Context *current;
std::mutex buffers_lock, launch_lock;
std::map<void *, Buffer> buffers;

int setting(const char *name, int otherwise) { return getenv(name) ? atoi(getenv(name)) : otherwise; }
int devices() { return setting("MOCK_CUDA_DEVICES", 1); }
Result state() { return current ? current->error.load() : INVALID_CONTEXT; }

bool has_fault(const char *fault) {
    const char *chosen = getenv("MOCK_CUDA_FAULT");
    return chosen && strcmp(chosen, fault) == 0 && current->device == devices() - 1 &&
           current->launches >= setting("MOCK_CUDA_SOUND_LAUNCHES", 0);
}

// Whether the current device has a buffer of exactly this size there.
bool is_buffer(void *start, size_t size) {
    std::lock_guard guard(buffers_lock);
    auto found = buffers.find(start);
    return found != buffers.end() && found->second.context == current && found->second.size == size;
}

Result copy(void *to, const void *from, void *on_device, size_t size) {
    if (state() != SUCCESS) return state();
    if (!is_buffer(on_device, size)) return INVALID_VALUE;
    memcpy(to, from, size);
    return SUCCESS;
}

// Three threads of the host share out the block's, and begin at its ends and its middle. So those
// really run at once, and a clash in shared memory would show.
template <class Kernel> void run_block(Kernel kernel) {
    std::vector<std::thread> hosts;
    for (unsigned host = 0; host < 3; host++) {
        hosts.emplace_back([=] {
            for (unsigned k = host; k < THREADS; k += 3) {
                threadIdx.x = (k + THREADS - 1) % THREADS;
                kernel();
            }
        });
    }
    for (auto &host : hosts) host.join();
}

}  // namespace

extern "C" {

Result cuInit(unsigned) { return devices() > 0 ? SUCCESS : NO_DEVICE; }
Result cuDeviceGetCount(int *count) { return *count = devices(), SUCCESS; }
Result cuDeviceGet(int *device, int number) { return *device = number, number < devices() ? SUCCESS : INVALID_VALUE; }
Result cuDeviceGetName(char *name, int size, int device) { return snprintf(name, size, "Mock %d", device), SUCCESS; }
Result cuGetErrorString(Result, const char **text) { return *text = "a mock failure", SUCCESS; }

Result cuDeviceGetAttribute(int *value, Attribute attribute, int device) {
    if (attribute == MULTIPROCESSOR_COUNT) return *value = setting("MOCK_CUDA_MULTIPROCESSORS", 2), SUCCESS;
    // Every other device has pools, so that both ways to allocate are used.
    if (attribute == MEMORY_POOLS_SUPPORTED) return *value = device % 2, SUCCESS;
    return INVALID_VALUE;
}

Result cuDevicePrimaryCtxRetain(Context **context, int device) {
    contexts[device].device = device;
    return *context = &contexts[device], SUCCESS;
}
Result cuDevicePrimaryCtxRelease_v2(int) { return SUCCESS; }
Result cuCtxGetCurrent(Context **context) { return *context = current, SUCCESS; }
Result cuCtxSetCurrent(Context *context) { return current = context, SUCCESS; }
Result cuStreamSynchronize(void *) { return state(); }
Result cuEventCreate(void **event, unsigned) { return *event = current, state(); }
Result cuEventDestroy_v2(void *) { return state(); }

Result cuModuleLoadData(Module **module, const char *ptx) {
    if (state() != SUCCESS) return state();
    if (has_fault("old-driver")) return UNSUPPORTED_PTX_VERSION;
    return *module = new Module{current, ptx}, SUCCESS;
}
Result cuModuleUnload(Module *module) { return delete module, SUCCESS; }
Result cuModuleGetFunction(Module **function, Module *module, const char *name) {
    *function = module;
    return module->ptx.find(std::string(".entry ") + name + "(") != std::string::npos ? SUCCESS : NOT_FOUND;
}
Result cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, Module *, int, size_t, unsigned) {
    return *blocks = 1, state();
}

// A buffer starts full of rubbish, and ends at a page that cannot be touched.
Result cuMemAlloc_v2(void **start, size_t size) {
    if (state() != SUCCESS) return state();
    if (size == 0) return INVALID_VALUE;
    const size_t page = getpagesize(), usable = (size + page - 1) / page * page;
    auto pages = (char *)mmap(nullptr, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memset(pages, 0xa5, usable);
    mprotect(pages + usable, page, PROT_NONE);
    std::lock_guard guard(buffers_lock);
    buffers[*start = pages + usable - size] = {current, size, pages, usable + page};
    return SUCCESS;
}
Result cuMemFree_v2(void *start) {
    std::lock_guard guard(buffers_lock);
    munmap(buffers.at(start).pages, buffers.at(start).length);
    buffers.erase(start);
    return state();
}
Result cuMemAllocAsync(void **start, size_t size, void *) { return cuMemAlloc_v2(start, size); }
Result cuMemFreeAsync(void *start, void *) { return cuMemFree_v2(start); }
Result cuMemcpyHtoDAsync_v2(void *to, const void *from, size_t size, void *) { return copy(to, from, to, size); }
Result cuMemcpyDtoHAsync_v2(void *to, void *from, size_t size, void *) { return copy(to, from, from, size); }
Result cuMemsetD8Async(void *to, unsigned char byte, size_t size, void *) {
    return copy(to, std::string(size, byte).data(), to, size);
}

Result cuLaunchKernel(Module *function, unsigned blocks, unsigned, unsigned, unsigned threads, unsigned, unsigned,
                      unsigned, void *, void **arguments, void **) {
    if (state() != SUCCESS) return state();
    if (function->context != current) return INVALID_CONTEXT;
    auto boards = *(Board **)arguments[0];
    auto count = *(u32 *)arguments[1], tickets = *(u32 *)arguments[2];
    auto drawn = *(u32 **)arguments[3];
    auto results = *(u64 **)arguments[4];
    if (blocks == 0 || threads != THREADS || !is_buffer(boards, count * sizeof(Board)) ||
        !is_buffer(drawn, sizeof(u32)) || !is_buffer(results, count * sizeof(u64))) {
        return INVALID_VALUE;
    }

    std::lock_guard guard(launch_lock);
    if (FILE *log = getenv("MOCK_CUDA_LOG") ? fopen(getenv("MOCK_CUDA_LOG"), "a") : nullptr) {
        fprintf(log, "%d %u\n", current->device, count);
        fclose(log);
    }
    if (has_fault("skip")) *drawn = 1;
    if (has_fault("error")) current->error = LAUNCH_FAILED;
    // The first block draws every ticket, so two stand for any number.
    for (unsigned block = 0; block < blocks && block < 2 && state() == SUCCESS; block++) {
        run_block([=] { count_boards(boards, count, tickets, drawn, results); });
    }
    for (u32 place = 0; place < count; place++) results[place] += has_fault("miscount");
    current->launches++;
    return SUCCESS;
}

}  // extern "C"
