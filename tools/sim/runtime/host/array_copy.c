// Copies that can have an array on either side. Each comes down to a box for copy.c.
#include "memory.h"
#include "observer.h"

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
        OBSERVE(bad_array_copy, array, at, extent);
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
    if (extent.depth > 1 && extent.height > pointer.ysize)
        return cudaErrorInvalidPitchValue;
    *box = (Box){pointer.ptr, pointer.pitch, pointer.pitch * pointer.ysize};
    box->start = box_row(*box, at.y, at.z) + at.x;
    return cudaSuccess;
}

static bool is_junk(size_t field)
{
    return field == SIZE_MAX / 0xff * JUNK;
}

static bool side_holds_junk(cudaArray_const_t array, struct cudaPitchedPtr pointer,
                            struct cudaPos at)
{
    return is_junk((uintptr_t)array) || is_junk((uintptr_t)pointer.ptr) || is_junk(at.x) ||
           is_junk(at.y) || is_junk(at.z);
}

static cudaError_t copy_3d(const struct cudaMemcpy3DParms *copy, cudaStream_t stream, Timing timing)
{
    if (!copy)
        return cudaErrorInvalidValue;
    if (side_holds_junk(copy->srcArray, copy->srcPtr, copy->srcPos) ||
        side_holds_junk(copy->dstArray, copy->dstPtr, copy->dstPos))
        fatal(1, "cudaMemcpy3D: the cudaMemcpy3DParms holds garbage, so it was probably not "
                 "cleared; declare it with = {}, or memset it to 0");
    // With an array on either side, the width counts its texels.
    struct cudaExtent extent = copy->extent;
    if (copy->srcArray || copy->dstArray)
        extent.width *= (copy->srcArray ? copy->srcArray : copy->dstArray)->texel_size;
    Box to, from;
    TRY(side_of_3d(copy->dstArray, copy->dstPtr, copy->dstPos, extent, &to));
    TRY(side_of_3d(copy->srcArray, copy->srcPtr, copy->srcPos, extent, &from));
    // A pitch that counts texels passes CUDA's test of pitches, and fails a later one.
    cudaError_t error = copy_box(to, from, extent, copy->kind, stream, timing);
    bool counts_texels = to.pitch >= copy->extent.width && from.pitch >= copy->extent.width;
    return error == cudaErrorInvalidPitchValue && counts_texels ? cudaErrorInvalidValue : error;
}

typedef enum { INTO_ARRAY, OUT_OF_ARRAY } Way;

static cudaError_t require_direction(Way way, cudaArray_const_t array, enum cudaMemcpyKind kind)
{
    if (kind != cudaMemcpyHostToHost &&
        kind != (way == INTO_ARRAY ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice))
        return cudaSuccess;
    OBSERVE(bad_copy, array->region->start, array->region->size, way == INTO_ARRAY, true);
    return cudaErrorInvalidMemcpyDirection;
}

static cudaError_t copy_2d(Way way, cudaArray_const_t array, size_t x, size_t y, const void *memory,
                           size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind,
                           cudaStream_t stream, Timing timing)
{
    struct cudaExtent extent = {width, height, 1};
    Box texels, rows = box_of_rows(memory, pitch);
    TRY(array_box(array, make_cudaPos(x, y, 0), extent, &texels));
    TRY(require_direction(way, array, kind));
    return way == INTO_ARRAY ? copy_box(texels, rows, extent, kind, stream, timing)
                             : copy_box(rows, texels, extent, kind, stream, timing);
}

// The old one-dimensional calls run on from one row into the next.
static cudaError_t copy_flat(Way way, cudaArray_const_t array, size_t x, size_t y,
                             const void *memory, size_t bytes, enum cudaMemcpyKind kind)
{
    Box texels;
    TRY(array_box(array, make_cudaPos(x, y, 0), make_cudaExtent(0, 1, 1), &texels));
    TRY(require_direction(way, array, kind));
    if (way == INTO_ARRAY)
        return copy_bytes(texels.start, memory, bytes, kind, 0, SYNCHRONOUS);
    return copy_bytes((void *)memory, texels.start, bytes, kind, 0, SYNCHRONOUS);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return copy_3d(copy, 0, SYNCHRONOUS);
}
cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    return copy_3d(copy, stream, ASYNCHRONOUS);
}
cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t bytes,
                              enum cudaMemcpyKind kind)
{
    return copy_flat(INTO_ARRAY, to, x, y, from, bytes, kind);
}
cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                enum cudaMemcpyKind kind)
{
    return copy_flat(OUT_OF_ARRAY, from, x, y, to, bytes, kind);
}
cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return copy_2d(INTO_ARRAY, to, x, y, from, pitch, width, height, kind, 0, SYNCHRONOUS);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_2d(INTO_ARRAY, to, x, y, from, pitch, width, height, kind, stream, ASYNCHRONOUS);
}
cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return copy_2d(OUT_OF_ARRAY, from, x, y, to, pitch, width, height, kind, 0, SYNCHRONOUS);
}
cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_2d(OUT_OF_ARRAY, from, x, y, to, pitch, width, height, kind, stream, ASYNCHRONOUS);
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, enum cudaMemcpyKind kind)
{
    Box source;
    TRY(array_box(from, make_cudaPos(from_x, from_y, 0), make_cudaExtent(width, height, 1),
                  &source));
    return copy_2d(INTO_ARRAY, to, to_x, to_y, source.start, source.pitch, width, height, kind, 0,
                   SYNCHRONOUS);
}
