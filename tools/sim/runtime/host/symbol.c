// __device__, __constant__ and __managed__ variables. Each is an ordinary global of the program.
// Every device needs a value of its own, but only one device works at a time, so the values of the
// others wait in copies.
#include "memory.h"
#include "observer.h"

#include <stdlib.h>
#include <string.h>

typedef struct Symbol {
    struct Symbol *next;
    Region *region;
    char *initial;             // NULL if it starts as zeros
    char *parked[MAX_DEVICES]; // NULL if the device has not run yet
    struct Shadow *shadows[MAX_DEVICES];
} Symbol;

static Symbol *symbols; // those that a device can change
static int device_in_place;

static char *copy_of(const Region *region)
{
    return memcpy(zeroed(region->size), region->start, region->size);
}

void sim_register_symbol(const volatile void *address, size_t size, size_t element_size,
                         const char *name, enum SimSpace space, int read_only)
{
    static const MemoryKind kinds[] = {MEMORY_DEVICE, MEMORY_CONSTANT, MEMORY_MANAGED};
    char *start = (char *)address;
    api_lock();
    if (size > 0 && !region_at(start)) {
        if (space == SIM_CONSTANT && size > device_properties()->totalConstMem)
            fatal(1, "__constant__ %s has %zu bytes, and constant memory only 65536", name, size);
        Region *region = region_add((Region){.start = start,
                                             .size = size,
                                             .kind = kinds[space],
                                             .is_symbol = true,
                                             .is_read_only = read_only,
                                             .name = name,
                                             .element_size = element_size});
        if (!read_only && space != SIM_MANAGED) {
            bool is_zero = start[0] == 0 && memcmp(start, start + 1, size - 1) == 0;
            Symbol *symbol = zeroed(sizeof *symbol);
            *symbol = (Symbol){
                .next = symbols, .region = region, .initial = is_zero ? NULL : copy_of(region)};
            symbols = symbol;
        }
    }
    api_unlock();
}

static void restore(const Symbol *symbol, const char *value)
{
    if (value)
        memcpy(symbol->region->start, value, symbol->region->size);
    else
        memset(symbol->region->start, 0, symbol->region->size);
}

void symbols_use_device(int device)
{
    if (device == device_in_place)
        return;
    for (Symbol *symbol = symbols; symbol; symbol = symbol->next) {
        Region *region = symbol->region;
        symbol->parked[device_in_place] = copy_of(region);
        symbol->shadows[device_in_place] = region->shadow;
        restore(symbol, symbol->parked[device] ? symbol->parked[device] : symbol->initial);
        free(symbol->parked[device]);
        region->shadow = symbol->shadows[device];
        if (CHECKING && !region->shadow)
            check_region_added(region);
    }
    device_in_place = device;
}

void symbols_reset(int device)
{
    symbols_use_device(device);
    for (const Symbol *symbol = symbols; symbol; symbol = symbol->next)
        restore(symbol, symbol->initial);
}

static cudaError_t find(const void *symbol, Region **region)
{
    *region = region_at(symbol);
    return *region && (*region)->is_symbol && (*region)->start == symbol ? cudaSuccess
                                                                         : cudaErrorInvalidSymbol;
}

// `expected` is the direction if the other side is on the host.
static cudaError_t copy(const void *symbol, size_t offset, const void *other, size_t bytes,
                        enum cudaMemcpyKind kind, enum cudaMemcpyKind expected, cudaStream_t stream,
                        Timing timing)
{
    Region *region;
    TRY(find(symbol, &region));
    bool to_symbol = expected == cudaMemcpyHostToDevice;
    if (kind != expected && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault) {
        if (CHECKING)
            check_bad_copy(symbol, bytes, to_symbol, true);
        return cudaErrorInvalidMemcpyDirection;
    }
    if (offset > region->size || bytes > region->size - offset) {
        if (CHECKING)
            check_copy_overrun(region, offset, bytes, to_symbol);
        return cudaErrorInvalidValue;
    }
    if (to_symbol && region->is_read_only)
        fatal(1,
              "%s: writing to the const variable %s is not supported by the simulator; "
              "drop the const",
              current_call.name, region->name);

    // copy.c takes a symbol's address for the device's only while it is exposed.
    bool was_exposed = region->is_exposed;
    region->is_exposed = true;
    char *inside = region->start + offset;
    cudaError_t result = to_symbol ? copy_bytes(inside, other, bytes, kind, stream, timing)
                                   : copy_bytes((void *)other, inside, bytes, kind, stream, timing);
    region->is_exposed = was_exposed;
    return result;
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    Region *region;
    TRY(find(symbol, &region));
    region->is_exposed = true;
    return ANSWER(pointer, region->start);
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    Region *region;
    TRY(find(symbol, &region));
    return ANSWER(bytes, region->size);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind)
{
    return copy(symbol, offset, from, bytes, kind, cudaMemcpyHostToDevice, 0, SYNCHRONOUS);
}
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    return copy(symbol, offset, to, bytes, kind, cudaMemcpyDeviceToHost, 0, SYNCHRONOUS);
}
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy(symbol, offset, from, bytes, kind, cudaMemcpyHostToDevice, stream, ASYNCHRONOUS);
}
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy(symbol, offset, to, bytes, kind, cudaMemcpyDeviceToHost, stream, ASYNCHRONOUS);
}
