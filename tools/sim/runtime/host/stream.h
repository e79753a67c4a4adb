// Streams and the work that waits in them. What must come before what is said with clocks.
#pragma once
#include "clock.h"

typedef struct CUstream_st Stream;

// A kernel, a copy, or anything else that a stream does. Each kind starts with this struct.
typedef struct Work {
    void (*run)(struct Work *work);
    size_t size; // of the whole struct
    bool is_kernel, is_host_function;
    Call call;
    Stream *stream;
    Clock after;     // what must be done first
    uint64_t serial; // later work has a higher one
    unsigned ticks;  // its age, for progress.c
    struct Work *next;
} Work;

struct CUstream_st {
    size_t slot; // its place in `streams`, and in every clock
    int number;  // for people: 0 is the default stream
    int device, priority;
    unsigned flags;
    bool is_destroyed;
    Clock clock;   // all that a new piece of work would wait for
    uint32_t done; // how many pieces of its work have run
    Work *first, *last;
    struct CUgraph_st *capture; // while it is capturing
    size_t branch;              // its place among the streams of that capture
};

// queue.c
extern _Atomic long queued_work;
extern _Atomic long queued_kernels;
extern Stream **streams; // by slot
extern size_t stream_count;
extern Clock host_clock; // what the host has waited for
// The first `sizeof(Work)` bytes are filled in, and the rest is left to the caller.
void *work_new(void (*run)(Work *work), size_t size);
void work_queue(Stream *stream, Work *work);
bool work_is_done(const Clock *clock);
// Runs all that the clock covers. The host does not count as having waited for it.
void work_run(const Clock *clock);
void work_run_all(void);
// Of all that must be done before the work, a piece that can run now; or else the work itself.
Work *work_needed_first(Work *work);
void work_run_one(Work *work);
// Returns cudaErrorNotReady at first, but does the work if the program keeps asking.
cudaError_t work_poll(const Clock *clock);
void host_wait(const Clock *clock);

// progress.c
void progress_start(void);

// host_function.c: calls it ahead of its stream, without the lock. False if there is no call to
// make.
bool host_function_call_early(Work *work);

// stream.c
Stream *stream_new(unsigned flags);
cudaError_t stream_find(cudaStream_t handle, Stream **stream);
// As stream_find, but also refuses a stream that a capture has made unusable.
cudaError_t stream_for_work(cudaStream_t handle, Stream **stream);
// Makes the stream wait for what the default stream's rules put before its next piece of work.
void stream_catch_up(Stream *stream);
void stream_submit(Stream *stream, Work *work);
void stream_synchronize(Stream *stream);
void device_synchronize(int device);
// Every stream of the devices, one bit each, waits for what all of them hold now.
void devices_join_streams(unsigned involved);

// capture.c
typedef struct {
    struct CUgraph_st *graph; // NULL outside a capture
    size_t node;
} CapturePoint;
void capture_work(Stream *stream, Work *work);
CapturePoint capture_mark(Stream *stream);
cudaError_t capture_wait(Stream *stream, CapturePoint point);
bool capture_is_open(CapturePoint point);
cudaError_t capture_status(const Stream *stream);
// Invalidates a capture, and returns `error`.
cudaError_t capture_spoil(struct CUgraph_st *graph, cudaError_t error);
// For calls, such as cudaMalloc, that only a relaxed capture allows.
cudaError_t capture_forbid_unsafe_call(void);
