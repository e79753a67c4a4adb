// Host functions that a stream calls in their turn, between its copies and kernels.
#include "stream.h"

typedef struct {
    Work work;
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t handle;
    void *data;
} HostCall;

static void run_host_call(Work *work)
{
    const HostCall *call = (const HostCall *)work;
    if (call->function)
        call->function(call->data);
    else
        call->callback(call->handle, cudaSuccess, call->data);
}

static cudaError_t add_host_call(cudaStream_t handle, cudaHostFn_t function,
                                 cudaStreamCallback_t callback, void *data)
{
    Stream *stream;
    TRY(function || callback ? stream_for_work(handle, &stream) : cudaErrorInvalidValue);
    HostCall *call = work_new(run_host_call, sizeof *call);
    *call = (HostCall){call->work, function, callback, handle, data};
    call->work.is_host_function = true;
    stream_submit(stream, &call->work);
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    return add_host_call(stream, function, NULL, data);
}
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    return flags ? cudaErrorInvalidValue : add_host_call(stream, NULL, callback, data);
}
