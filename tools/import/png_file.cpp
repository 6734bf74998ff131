#include "tools/import/png_file.h"

#include <png.h>

#include <csetjmp>
#include <cstring>

#include "tools/import/input_file.h"
#include "tools/messages.h"

namespace throng::tools {
namespace {

// Deflate can shrink nothing further.
constexpr std::size_t kBestCompression = 1032;

class Decoder {
 public:
  explicit Decoder(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, supply);
  }
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // libpng reports a fault by longjmp, so nothing in these two may need destroying.
  bool read_header() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    // Our own limit has the better message.
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Compressed text and colour profiles could unpack to gigabytes. Transparency is still read.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    return true;
  }

  bool read_pixels() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    if (png_get_rowbytes(png_, info_) * rows() > kBestCompression * rest_.size())
      png_error(png_, "the file is cut short");
    png_set_expand_16(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    samples_.resize(row_bytes * rows());
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t row = 0; row < rows(); ++row) png_read_row(png_, &samples_[row * row_bytes], nullptr);
    }
    return true;
  }

  [[nodiscard]] const std::string& fault() const { return fault_; }
  [[nodiscard]] std::uint32_t columns() const { return png_get_image_width(png_, info_); }
  [[nodiscard]] std::uint32_t rows() const { return png_get_image_height(png_, info_); }
  // Grey or red, green and blue; then alpha, if the count is even.
  [[nodiscard]] std::size_t channels() const { return png_get_channels(png_, info_); }
  [[nodiscard]] int sample(std::size_t i) const { return samples_[2 * i] << 8 | samples_[2 * i + 1]; }

 private:
  static void fail(png_structp png, png_const_charp cause) {
    static_cast<Decoder*>(png_get_error_ptr(png))->fault_ = cause;
    png_longjmp(png, 1);
  }

  static void supply(png_structp png, png_bytep target, std::size_t count) {
    std::string_view& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "the file is cut short");
    std::memcpy(target, rest.data(), count);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  std::string fault_;
  std::vector<png_byte> samples_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

GreyImage read_png_file(const std::filesystem::path& path) {
  const std::string bytes = read_bytes(path, kLevelFileLimit);
  Decoder png(bytes);
  const auto require = [&](bool succeeded) {
    if (succeeded) return;
    if (lower_case(png.fault()).ends_with("memory")) throw std::bad_alloc();
    throw BadInput(path.string(), "cannot be read as a PNG: " + png.fault());
  };
  require(png.read_header());
  require_within(kPixelLimit, std::uint64_t{png.columns()} * png.rows(), path.string() + ": width by height");
  require(png.read_pixels());
  GreyImage image{png.columns(), png.rows(), {}, {}};
  const std::size_t channels = png.channels();
  for (std::size_t pixel = 0; pixel < std::size_t{image.columns} * image.rows; ++pixel) {
    const auto channel = [&](std::size_t i) { return png.sample(pixel * channels + i); };
    const bool is_transparent = channels % 2 == 0 && channel(channels - 1) == 0;
    if (channels >= 3 && !is_transparent && (channel(0) != channel(1) || channel(0) != channel(2))) {
      throw BadInput(path.string() + ": pixel " + std::to_string(pixel % image.columns) + ", " +
                         std::to_string(pixel / image.columns),
                     "is coloured, so it has no one height; save the image as greyscale");
    }
    image.greys.push_back(static_cast<float>(channel(0)) / UINT16_MAX);
    image.is_transparent.push_back(is_transparent);
  }
  return image;
}

}  // namespace throng::tools
