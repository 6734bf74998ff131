// How the engine turns down a call. The API boundary catches it and returns its status and reason.
#pragma once

#include <throng/throng.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace throng::engine {

class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& reason, throng_status status = THRONG_INVALID_ARGUMENT)
      : std::runtime_error(reason), status_(status) {}
  [[nodiscard]] throng_status status() const { return status_; }

 private:
  throng_status status_;
};

// Memory ran out in the middle of a change. It holds no text, which would need more.
class Incomplete : public std::exception {};

[[noreturn]] void refuse_value(std::string_view name, double value, double least, double most);

// Also refuses NaN.
inline void require_within(std::string_view name, double value, double least, double most) {
  if (!(value >= least && value <= most)) refuse_value(name, value, least, most);
}

template <class T>
T& required(T* pointer, const char* name) {
  if (pointer == nullptr) throw Refusal(std::string(name) + " is null");
  return *pointer;
}

// An array may be null only when it is empty.
inline void require_array(const void* data, std::size_t count, const char* name) {
  if (count > THRONG_MAX_COUNT)
    refuse_value(std::string("the count of ") + name, static_cast<double>(count), 0, THRONG_MAX_COUNT);
  if (data == nullptr && count > 0) throw Refusal(std::string(name) + " is null");
}

std::string number_text(double value);

// "name[index]"
std::string element_name(std::string_view name, std::size_t index);

// Checks the members of one element of an array. Its name is spelled out only for a refusal.
struct MemberCheck {
  const char* array;
  std::size_t index;

  void operator()(const char* member, double value, double least, double most) const {
    if (!(value >= least && value <= most))
      refuse_value(element_name(array, index) + member, value, least, most);
  }
};

}  // namespace throng::engine
