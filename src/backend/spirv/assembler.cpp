#include "backend/spirv/assembler.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>

#include "base/diagnostics.h"

namespace shaderlabc::spirv {
namespace {

static_assert(std::endian::native == std::endian::little,
              "strings and words are copied as they lie in memory");

constexpr Word kVersion13 = 0x00010300;
constexpr Word kUnregisteredGenerator = 0;
constexpr size_t kFirstTableSize = 512;

}  // namespace

void Section::refuseLength() {
  throw UnsupportedByTarget("a value or name has more parts than one SPIR-V instruction can hold");
}

void Section::add(spv::Op op, Words before, std::string_view text, Words after) {
  const size_t textWords = text.size() / sizeof(Word) + 1;
  Word* next = std::ranges::copy(before, start(op, before.size() + textWords + after.size())).out;
  next[textWords - 1] = 0;
  std::ranges::copy(text, reinterpret_cast<char*>(next));
  std::ranges::copy(after, next + textWords);
}

void Section::take(Section& other) {
  words_.append(other.words());
  other.words_.clear();
}

Assembler::Assembler() : table_(kFirstTableSize) {}

void Assembler::require(spv::Capability capability) {
  if (std::ranges::count(capabilities_, capability) == 0) capabilities_.push_back(capability);
}

void Assembler::require(spv::Capability capability, std::string_view extension) {
  require(capability);
  if (std::ranges::count(extensions_, extension) == 0) extensions_.push_back(extension);
}

Id Assembler::distinctType(spv::Op op, Words operands) {
  const Id id = newId();
  declarations_.add(op, {id}, operands);
  return id;
}

Id Assembler::globalVariable(spv::StorageClass storage, Id pointee, Id initializer) {
  const Id pointer = pointerType(storage, pointee);
  const Id id = newId();
  declarations_.add(spv::OpVariable, {pointer, id, storage},
                    std::span<const Word>(&initializer, initializer != 0 ? 1 : 0));
  return id;
}

Id Assembler::intern(spv::Op op, Id resultType, Words operands) {
  const size_t leading = resultType != 0 ? 2 : 1;
  const Word opcode = opcodeWord(op, leading + operands.size());
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  uint64_t mixed = (uint64_t{resultType} << 32 | opcode) * kGoldenRatio;
  for (const Word operand : operands) mixed = (std::rotl(mixed, 32) ^ operand) * kGoldenRatio;
  const auto hash = static_cast<uint32_t>(mixed >> 32);

  size_t slot = hash & (table_.size() - 1);
  for (; table_[slot].id != 0; slot = (slot + 1) & (table_.size() - 1)) {
    const Word* known = declarations_.words().data() + table_[slot].position;
    if (table_[slot].hash == hash && known[0] == opcode && (resultType == 0 || known[1] == resultType) &&
        std::equal(operands.begin(), operands.end(), known + 1 + leading, std::equal_to<>())) {
      return table_[slot].id;
    }
  }

  const Id id = newId();
  table_[slot] = {static_cast<uint32_t>(declarations_.words().size()), hash, id};
  const std::array head{resultType, id};
  declarations_.add(op, std::span<const Word>(head).last(leading), operands);
  if (2 * ++internedCount_ > table_.size()) growTable();
  return id;
}

void Assembler::growTable() {
  std::vector<Interned> grown(2 * table_.size());
  for (const Interned& entry : table_) {
    if (entry.id == 0) continue;
    size_t slot = entry.hash & (grown.size() - 1);
    while (grown[slot].id != 0) slot = (slot + 1) & (grown.size() - 1);
    grown[slot] = entry;
  }
  table_ = std::move(grown);
}

std::string Assembler::finish() const {
  Section preamble;
  for (const spv::Capability capability : capabilities_) preamble.add(spv::OpCapability, {capability});
  for (const std::string_view extension : extensions_) preamble.add(spv::OpExtension, {}, extension);
  preamble.add(spv::OpExtInstImport, {kStandardLibrary}, "GLSL.std.450");
  preamble.add(spv::OpMemoryModel, {spv::AddressingModelLogical, spv::MemoryModelGLSL450});

  const std::array<Word, 5> header{spv::MagicNumber, kVersion13, kUnregisteredGenerator, bound_, 0};
  const std::array<std::span<const Word>, 7> parts{
      header,           preamble.words(),     entryPoint.words(),
      names_.words(),   decorations_.words(), declarations_.words(),
      functions.words()};
  size_t size = 0;
  for (const auto part : parts) size += part.size_bytes();
  std::string bytes;
  bytes.reserve(size);
  for (const auto part : parts) bytes.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
  return bytes;
}

}  // namespace shaderlabc::spirv
