// A file as a std::istream. std::ifstream takes neither UTF-8 nor long paths on Windows.
#pragma once

#include <algorithm>
#include <istream>
#include <streambuf>

#include "os/file.h"

namespace shaderlabc::os {

/// It is empty unless `path` is an ordinary file that can be read.
class FileStream final : private std::streambuf, public std::istream {
 public:
  explicit FileStream(const std::string& path) : std::istream(this), file_(File::openToRead(path)) {}

 private:
  int underflow() override {
    constexpr uint64_t kPartBytes = 1 << 16;
    if (offset_ == size_) return std::char_traits<char>::eof();
    part_ = file_.read(offset_, static_cast<size_t>(std::min(size_ - offset_, kPartBytes)));
    offset_ += part_.size();
    setg(part_.data(), part_.data(), part_.data() + part_.size());
    return std::char_traits<char>::to_int_type(part_.front());
  }

  File file_;
  uint64_t size_ = file_.size();
  uint64_t offset_ = 0;
  std::string part_;
};

}  // namespace shaderlabc::os
