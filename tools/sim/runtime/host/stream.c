// Streams, and the default stream's rules.
#include "stream.h"

enum { GREATEST_PRIORITY = -5 };

static Stream *default_streams[MAX_DEVICES];
static Clock device_clocks[MAX_DEVICES]; // what all of a device's new work waits for
static _Thread_local Stream *per_thread_streams[MAX_DEVICES];

// Clocks have a count for every slot, so a slot is used again once the host has seen its work end.
static Stream *free_slot(void)
{
    for (size_t i = 0; i < stream_count; i++)
        if (streams[i]->is_destroyed &&
            clock_count(&host_clock, i) == clock_count(&streams[i]->clock, i))
            return streams[i];
    streams = resized(streams, (stream_count + 1) * sizeof(Stream *));
    streams[stream_count] = zeroed(sizeof(Stream));
    streams[stream_count]->slot = stream_count;
    return streams[stream_count++];
}

static Stream *open_stream(int number, unsigned flags)
{
    Stream *stream = free_slot();
    clock_set(&stream->clock, &host_clock);
    stream->number = number;
    stream->flags = flags;
    stream->device = current_device;
    stream->priority = 0;
    stream->is_destroyed = false;
    return stream;
}

Stream *stream_new(unsigned flags)
{
    static int created;
    return open_stream(++created, flags);
}

cudaError_t stream_find(cudaStream_t handle, Stream **stream)
{
    if (!handle || handle == cudaStreamLegacy) {
        if (!default_streams[current_device])
            default_streams[current_device] = open_stream(0, 0);
        handle = default_streams[current_device];
    } else if (handle == cudaStreamPerThread) {
        if (!per_thread_streams[current_device])
            per_thread_streams[current_device] = stream_new(0);
        handle = per_thread_streams[current_device];
    }
    *stream = handle;
    for (size_t i = 0; i < stream_count; i++)
        if (streams[i] == handle && !handle->is_destroyed)
            return cudaSuccess;
    return cudaErrorInvalidResourceHandle;
}

// The default stream and a blocking stream of the same device wait for each other.
static bool are_tied(const Stream *a, const Stream *b)
{
    return a->device == b->device && (a->number == 0) != (b->number == 0) &&
           !((a->flags | b->flags) & cudaStreamNonBlocking);
}

cudaError_t stream_for_work(cudaStream_t handle, Stream **stream)
{
    TRY(stream_find(handle, stream));
    for (size_t i = 0; i < stream_count; i++)
        if (streams[i]->capture && are_tied(streams[i], *stream))
            return capture_spoil(streams[i]->capture, cudaErrorStreamCaptureImplicit);
    return capture_status(*stream);
}

void stream_catch_up(Stream *stream)
{
    clock_join(&stream->clock, &host_clock);
    clock_join(&stream->clock, &device_clocks[stream->device]);
    for (size_t i = 0; i < stream_count; i++)
        if (are_tied(streams[i], stream))
            clock_join(&stream->clock, &streams[i]->clock);
}

void stream_submit(Stream *stream, Work *work)
{
    if (stream->capture) {
        capture_work(stream, work);
        return;
    }
    stream_catch_up(stream);
    work_queue(stream, work);
}

void stream_synchronize(Stream *stream)
{
    if (stream->number == 0)
        stream_catch_up(stream);
    host_wait(&stream->clock);
}

// `involved` has a bit for each device. The next call reuses the clock.
static const Clock *all_work_of(unsigned involved)
{
    static Clock all;
    all.size = 0;
    for (size_t i = 0; i < stream_count; i++)
        if (involved >> streams[i]->device & 1)
            clock_join(&all, &streams[i]->clock);
    for (int device = 0; device < settings.devices; device++)
        if (involved >> device & 1)
            clock_join(&all, &device_clocks[device]);
    return &all;
}

void device_synchronize(int device)
{
    host_wait(all_work_of(1u << device));
}

void devices_join_streams(unsigned involved)
{
    const Clock *all = all_work_of(involved);
    for (int device = 0; device < settings.devices; device++)
        if (involved >> device & 1)
            clock_join(&device_clocks[device], all);
}

static cudaError_t create(cudaStream_t *result, unsigned flags, int priority)
{
    if (!result || flags > cudaStreamNonBlocking)
        return cudaErrorInvalidValue;
    *result = stream_new(flags);
    if (priority < 0) // a lower number is a greater priority, and 0 is the least
        (*result)->priority = priority < GREATEST_PRIORITY ? GREATEST_PRIORITY : priority;
    return cudaSuccess;
}

// Work that is still queued will run all the same.
static cudaError_t destroy(cudaStream_t handle)
{
    Stream *stream;
    TRY(stream_find(handle, &stream));
    if (stream != handle)
        return cudaErrorInvalidResourceHandle;
    stream->is_destroyed = true;
    stream->capture = NULL;
    return cudaSuccess;
}

static cudaError_t find_for_waiting(cudaStream_t handle, Stream **stream)
{
    TRY(stream_for_work(handle, stream));
    if ((*stream)->capture)
        return capture_spoil((*stream)->capture, cudaErrorStreamCaptureUnsupported);
    if ((*stream)->number == 0)
        stream_catch_up(*stream);
    return cudaSuccess;
}

static cudaError_t synchronize(cudaStream_t handle)
{
    Stream *stream;
    TRY(find_for_waiting(handle, &stream));
    TRY(capture_forbid_unsafe_call());
    host_wait(&stream->clock);
    return cudaSuccess;
}

static cudaError_t query(cudaStream_t handle)
{
    Stream *stream;
    TRY(find_for_waiting(handle, &stream));
    return work_poll(&stream->clock);
}

static cudaError_t synchronize_device(void)
{
    for (size_t i = 0; i < stream_count; i++)
        if (streams[i]->capture && streams[i]->device == current_device)
            return capture_spoil(streams[i]->capture, cudaErrorStreamCaptureUnsupported);
    device_synchronize(current_device);
    return cudaSuccess;
}

static cudaError_t describe(cudaStream_t handle, unsigned *flags, int *priority)
{
    Stream *stream;
    TRY(stream_find(handle, &stream));
    return flags ? ANSWER(flags, stream->flags) : ANSWER(priority, stream->priority);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return API(create(stream, 0, 0));
}
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    return API(create(stream, flags, 0));
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    return API(create(stream, flags, priority));
}
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = 0;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return API(cudaSuccess);
}
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    return API(describe(stream, flags, NULL));
}
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    return API(describe(stream, NULL, priority));
}
cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    return API(destroy(stream));
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    return API(synchronize(stream));
}
cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return API(query(stream));
}
cudaError_t cudaDeviceSynchronize(void)
{
    return API(synchronize_device());
}
