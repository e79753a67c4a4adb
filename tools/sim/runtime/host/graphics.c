// OpenGL interop, which the simulator does not have. Registering fails as it does on a machine
// whose display is not on the GPU, so no valid resource can ever reach the other calls.
#include "api.h"
#include "cuda_gl_interop.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

cudaError_t cudaGLGetDevices(unsigned *count, int *found, unsigned capacity,
                             enum cudaGLDeviceList which)
{
    if (count)
        *count = 0;
    return cudaErrorNotSupported;
}
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags)
{
    return cudaErrorNotSupported;
}
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned image,
                                        unsigned target, unsigned flags)
{
    return cudaErrorNotSupported;
}
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource)
{
    return cudaErrorInvalidResourceHandle;
}
cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags)
{
    return cudaErrorInvalidResourceHandle;
}
cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream)
{
    return cudaErrorInvalidResourceHandle;
}
cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream)
{
    return cudaErrorInvalidResourceHandle;
}
cudaError_t cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *bytes,
                                                 cudaGraphicsResource_t resource)
{
    return cudaErrorInvalidResourceHandle;
}
cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array,
                                                  cudaGraphicsResource_t resource, unsigned index,
                                                  unsigned level)
{
    return cudaErrorInvalidResourceHandle;
}
