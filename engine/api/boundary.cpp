#include "engine/api/boundary.h"

namespace throng::engine {

throng_status report(throng_error* error, throng_status status, const char* reason) noexcept {
  if (error == nullptr) return status;
  const std::size_t length = std::min(std::strlen(reason), sizeof error->reason - 1);
  std::memcpy(error->reason, reason, length);
  error->reason[length] = '\0';
  error->status = status;
  return status;
}

void check_struct_size(std::uint32_t size, std::size_t ours, const char* name) {
  if (size <= sizeof size || size % sizeof size != 0) {
    throw Refusal(std::string(name) + ".size is " + std::to_string(size) +
                  ": start from the struct's default function");
  }
  if (size > ours) {
    throw Refusal(std::string(name) + ".size is " + std::to_string(size) +
                      ", but this version of the library knows only " + std::to_string(ours) + " bytes",
                  THRONG_UNSUPPORTED);
  }
}

}  // namespace throng::engine
