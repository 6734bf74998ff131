// The system's build of tinygltf has no sanitizers and tells libFuzzer nothing, so its header is built here.

#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>
