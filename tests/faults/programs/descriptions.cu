// Uses a texture's or a 3D copy's description, cleared or not, on a stack that holds only zeros.
#include <stdio.h>
#include <string.h>

// None of these may be filled with garbage.
cudaTextureDesc global;
namespace settings
{
cudaMemcpy3DParms in_namespace;
}
struct alignas(16) Holder {
    cudaTextureDesc member;
};
typedef struct __attribute__((aligned(16))) {
    cudaMemcpy3DParms member;
} Unnamed;

static cudaArray_t array;

static cudaError_t create(const cudaTextureDesc *how)
{
    cudaResourceDesc where = {};
    where.res.array.array = array;
    cudaTextureObject_t texture;
    cudaError_t error = cudaCreateTextureObject(&texture, &where, how, NULL);
    return error ? error : cudaDestroyTextureObject(texture);
}

static cudaError_t upload(cudaMemcpy3DParms *copy)
{
    float texels[8] = {};
    copy->srcPtr = make_cudaPitchedPtr(texels, 2 * sizeof(float), 2, 2);
    copy->dstArray = array;
    copy->extent = make_cudaExtent(2, 2, 2);
    copy->kind = cudaMemcpyHostToDevice;
    return cudaMemcpy3D(copy);
}

static cudaError_t use(const char *way)
{
    static cudaTextureDesc lasting;
    cudaTextureDesc plain;
    struct cudaTextureDesc cleared = {}, second, pair[2], *pointer, later;
    cudaMemcpy3DParms copy, cleared_copy{};
    memset(&later, 0, sizeof later);
    pointer = &later;

    if (strcmp(way, "plain") == 0)
        return create(&plain);
    if (strcmp(way, "second") == 0)
        return create(&second);
    if (strcmp(way, "element") == 0)
        return create(&pair[1]);
    if (strcmp(way, "copy") == 0)
        return upload(&copy);
    Holder holder = {};
    Unnamed unnamed = {};
    bool fails = create(&global) || create(&lasting) || create(&cleared) || create(pointer) ||
                 create(&holder.member) || upload(&cleared_copy) || upload(&unnamed.member) ||
                 upload(&settings::in_namespace);
    return fails ? cudaErrorUnknown : cudaSuccess;
}

static void clear_stack(void)
{
    char stack[1 << 16];
    memset(stack, 0, sizeof stack);
}

int main(int argc, char **argv)
{
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    if (argc != 2 || cudaMalloc3DArray(&array, &format, make_cudaExtent(2, 2, 2)))
        return 2;
    clear_stack();
    puts(cudaGetErrorName(use(argv[1])));
    return cudaFreeArray(array);
}
