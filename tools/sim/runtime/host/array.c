// CUDA arrays, and the copies that can have one on either side.
#include "memory.h"
#include "observer.h"

size_t format_size(const struct cudaChannelFormatDesc *format)
{
    int bits = format->x;
    bool is_float = format->f == cudaChannelFormatKindFloat;
    if (is_float && bits == 16)
        fatal(1, "half precision textures are not supported by the simulator");
    if (format->f > cudaChannelFormatKindFloat ||
        (bits != 32 && (is_float || (bits != 8 && bits != 16))))
        return 0;
    if (format->y == bits && format->z == bits && format->w == bits)
        return 4 * bits / 8;
    if (format->z != 0 || format->w != 0)
        return 0;
    return format->y == bits ? 2 * bits / 8 : format->y == 0 ? bits / 8 : 0;
}

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

static size_t at_least_1(size_t count)
{
    return count ? count : 1;
}

static bool fits_the_hardware(struct cudaExtent extent)
{
    const struct cudaDeviceProp *limits = device_properties();
    if (extent.depth > 0) {
        size_t most = limits->maxTexture3D[0];
        return extent.height > 0 && extent.width <= most && extent.height <= most &&
               extent.depth <= most;
    }
    return extent.width <= (size_t)limits->maxTexture2D[0] &&
           extent.height <= (size_t)limits->maxTexture2D[1];
}

static cudaError_t allocate(cudaArray_t *result, const struct cudaChannelFormatDesc *format,
                            struct cudaExtent extent, unsigned flags)
{
    if (!result || !format || flags || extent.width == 0 || !fits_the_hardware(extent))
        return cudaErrorInvalidValue;
    struct cudaArray array = {NULL, *format, extent, format_size(format)};
    if (array.texel_size == 0)
        return cudaErrorInvalidChannelDescriptor;
    TRY(capture_forbid_unsafe_call());
    size_t texels = extent.width * at_least_1(extent.height) * at_least_1(extent.depth);
    TRY(memory_allocate(&array.region, MEMORY_ARRAY, texels * array.texel_size));
    array.region->element_size = array.texel_size;
    *result = zeroed(sizeof array); // never freed, so that a stale handle can be told
    **result = array;
    return cudaSuccess;
}

static cudaError_t release(cudaArray_t array)
{
    if (!array)
        return cudaSuccess;
    if (array->region->is_freed) {
        if (CHECKING)
            check_bad_free(array->region->start, array->region);
        return cudaErrorInvalidValue;
    }
    device_synchronize(array->region->device);
    memory_release(array->region);
    return cudaSuccess;
}

static cudaError_t get_info(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                            unsigned *flags, cudaArray_const_t array)
{
    if (!array || array->region->is_freed)
        return cudaErrorInvalidResourceHandle;
    if (format)
        *format = array->format;
    if (extent)
        *extent = array->extent;
    if (flags)
        *flags = 0;
    return cudaSuccess;
}

static bool reaches_past(size_t start, size_t count, size_t size)
{
    return start > size || count > size - start;
}

// The part of an array that a copy touches. Both the position and the extent count x in bytes.
static cudaError_t array_box(cudaArray_const_t array, struct cudaPos at, struct cudaExtent extent,
                             Box *box)
{
    if (!array)
        return cudaErrorInvalidResourceHandle;
    size_t pitch = array->extent.width * array->texel_size;
    size_t height = at_least_1(array->extent.height);
    if (reaches_past(at.x, extent.width, pitch) || reaches_past(at.y, extent.height, height) ||
        reaches_past(at.z, extent.depth, at_least_1(array->extent.depth))) {
        if (CHECKING)
            check_bad_array_copy(array, at, extent);
        return cudaErrorInvalidValue;
    }
    *box = (Box){array->region->start, pitch, pitch * height};
    box->start = box_row(*box, at.y, at.z) + at.x;
    return cudaSuccess;
}

static cudaError_t side_of_3d(cudaArray_const_t array, struct cudaPitchedPtr pointer,
                              struct cudaPos at, struct cudaExtent extent, Box *box)
{
    if (!array == !pointer.ptr)
        return cudaErrorInvalidValue;
    if (array)
        return array_box(array, make_cudaPos(at.x * array->texel_size, at.y, at.z), extent, box);
    *box = (Box){pointer.ptr, pointer.pitch, pointer.pitch * pointer.ysize};
    box->start = box_row(*box, at.y, at.z) + at.x;
    return cudaSuccess;
}

static cudaError_t copy_3d(const struct cudaMemcpy3DParms *copy, cudaStream_t stream, Timing timing)
{
    if (!copy)
        return cudaErrorInvalidValue;
    // With an array on either side, the width counts its texels.
    struct cudaExtent extent = copy->extent;
    if (copy->srcArray || copy->dstArray)
        extent.width *= (copy->srcArray ? copy->srcArray : copy->dstArray)->texel_size;
    Box to, from;
    TRY(side_of_3d(copy->dstArray, copy->dstPtr, copy->dstPos, extent, &to));
    TRY(side_of_3d(copy->srcArray, copy->srcPtr, copy->srcPos, extent, &from));
    return copy_box(to, from, extent, copy->kind, stream, timing);
}

typedef enum { INTO_ARRAY, OUT_OF_ARRAY } Way;

static cudaError_t copy_2d(Way way, cudaArray_const_t array, size_t x, size_t y, const void *memory,
                           size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind,
                           cudaStream_t stream, Timing timing)
{
    struct cudaExtent extent = {width, height, 1};
    Box texels, rows = {(char *)memory, pitch, 0};
    TRY(array_box(array, make_cudaPos(x, y, 0), extent, &texels));
    return way == INTO_ARRAY ? copy_box(texels, rows, extent, kind, stream, timing)
                             : copy_box(rows, texels, extent, kind, stream, timing);
}

// The old one-dimensional calls run on from one row into the next.
static cudaError_t copy_flat(Way way, cudaArray_const_t array, size_t x, size_t y,
                             const void *memory, size_t bytes, enum cudaMemcpyKind kind)
{
    Box texels;
    TRY(array_box(array, make_cudaPos(x, y, 0), make_cudaExtent(0, 1, 1), &texels));
    if (way == INTO_ARRAY)
        return copy_bytes(texels.start, memory, bytes, kind, 0, SYNCHRONOUS);
    return copy_bytes((void *)memory, texels.start, bytes, kind, 0, SYNCHRONOUS);
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    return API(allocate(array, format, make_cudaExtent(width, height, 0), flags));
}
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    return API(allocate(array, format, extent, flags));
}
cudaError_t cudaFreeArray(cudaArray_t array)
{
    return API(release(array));
}
cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array)
{
    return API(get_info(format, extent, flags, array));
}
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array)
{
    return API(get_info(format, NULL, NULL, array));
}
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return API(copy_3d(copy, 0, SYNCHRONOUS));
}
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    return API(copy_3d(copy, stream, ASYNCHRONOUS));
}
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              enum cudaMemcpyKind kind)
{
    return API(copy_flat(INTO_ARRAY, to, x, y, from, bytes, kind));
}
cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind)
{
    return API(copy_flat(OUT_OF_ARRAY, from, x, y, to, bytes, kind));
}
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return API(copy_2d(INTO_ARRAY, to, x, y, from, pitch, width, height, kind, 0, SYNCHRONOUS));
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return API(
        copy_2d(INTO_ARRAY, to, x, y, from, pitch, width, height, kind, stream, ASYNCHRONOUS));
}
cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return API(copy_2d(OUT_OF_ARRAY, from, x, y, to, pitch, width, height, kind, 0, SYNCHRONOUS));
}
