// A DXF file as records of groups. dxflib would take a bad number for 0, trust counts, never finish a long
// line and name no place, so it is given one checked record at a time.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng::tools {

// An entity, a table's entry, a header's variable or a section's mark.
struct DxfRecord {
  struct Group {
    int code;
    std::string_view value;
    std::size_t line;  // of the value
  };

  // That of the first group with the code, or none.
  [[nodiscard]] std::string_view text(int code) const;
  [[nodiscard]] double number(int code) const;  // 0 if there is none
  [[nodiscard]] std::size_t count(int code) const;

  std::string_view kind;  // such as LINE or $INSUNITS
  std::size_t line = 0;
  std::vector<Group> groups;
};

class DxfRecords {
 public:
  // `text` must outlive this and its records.
  DxfRecords(std::string_view text, std::string file);

  // False at the mark that ends the file.
  bool next();
  [[nodiscard]] const DxfRecord& record() const { return record_; }
  [[nodiscard]] std::string place(std::size_t line) const { return file_ + ": line " + std::to_string(line); }

  // The record's geometry as a file of its own, with every number and count checked.
  [[nodiscard]] std::string checked_geometry() const;

 private:
  std::string_view next_line();
  DxfRecord::Group next_group();

  std::string_view rest_;
  std::string file_;
  std::size_t line_ = 0;
  DxfRecord::Group start_{};  // of the next record
  DxfRecord record_;
};

}  // namespace throng::tools
