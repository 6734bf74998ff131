#include "tools/output/rows_in_order.h"

#include <algorithm>

namespace throng::tools {
namespace {

// Before a row's text, in a parcel.
struct RowLabel {
  std::uint32_t id, size;
};

void write_merged(OutputFile& file, std::span<const jobs::Bytes> parcels) {
  std::vector<std::pair<std::uint32_t, std::string_view>> rows;
  for (const jobs::Bytes& parcel : parcels) {
    for (std::size_t at = 0; at < parcel.size();) {
      RowLabel label{};
      std::memcpy(&label, &parcel[at], sizeof label);
      at += sizeof label;
      rows.emplace_back(label.id, std::string_view(reinterpret_cast<const char*>(&parcel[at]), label.size));
      at += label.size;
    }
  }
  std::ranges::sort(rows);
  for (const auto& [id, text] : rows) file.write(text);
}

}  // namespace

void write_rows_in_order(OutputFile& file, jobs::Peers& peers, std::span<const std::uint32_t> ids,
                         const std::function<void(std::size_t, std::string&)>& append_row) {
  constexpr std::uint64_t kWindow = 8192;
  std::string text;
  const auto row = [&](std::size_t i) -> const std::string& {
    text.clear();
    append_row(i, text);
    return text;
  };
  if (peers.is_alone()) {
    for (std::size_t i = 0; i < ids.size(); ++i) file.write(row(i));
    return;
  }
  for (std::size_t next = 0;;) {
    const jobs::List<std::uint64_t> firsts =
        peers.poll<std::uint64_t>(next < ids.size() ? ids[next] : UINT64_MAX);
    const std::uint64_t first = *std::ranges::min_element(firsts);
    if (first == UINT64_MAX) return;
    jobs::List<jobs::Bytes> parcels(peers.size());
    for (; next < ids.size() && ids[next] < first + kWindow; ++next) {
      const RowLabel label{ids[next], static_cast<std::uint32_t>(row(next).size())};
      jobs::append_bytes(parcels[0], std::span(&label, 1));
      jobs::append_bytes<char>(parcels[0], text);
    }
    write_merged(file, peers.exchange(std::move(parcels)));
  }
}

}  // namespace throng::tools
