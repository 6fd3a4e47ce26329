// The binary form of a SPIR-V module: ids, instructions and sections. It knows nothing of the IR.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/append_buffer.h"

namespace shaderlabc::spirv {

using Word = uint32_t;
/// Never 0, which stands for none.
using Id = Word;

/// A span of words that a brace list converts to as well. For arguments only.
struct Words : std::span<const Word> {
  Words() = default;
  Words(std::span<const Word> words) : span(words) {}
  Words(const std::vector<Word>& words) : span(words) {}
  Words(std::initializer_list<Word> words) : span(words.begin(), words.size()) {}
};

inline Word opcodeWord(spv::Op op, size_t operandCount) {
  return static_cast<Word>(operandCount + 1) << spv::WordCountShift | op;
}

/// A run of instructions.
class Section {
 public:
  /// Throws UnsupportedByTarget if the operands do not fit in one instruction.
  void add(spv::Op op, Words operands = {}, Words more = {}) {
    // Inlined, these loops have known counts, which is quicker than memcpy.
    Word* next = start(op, operands.size() + more.size());
    for (const Word word : operands) *next++ = word;
    for (const Word word : more) *next++ = word;
  }
  void add(spv::Op op, Words before, std::string_view text, Words after = {});
  /// Moves the instructions of `other` to the end.
  void take(Section& other);

  Words words() const { return words_.elements(); }

 private:
  /// Appends the opcode and room for the operands.
  Word* start(spv::Op op, size_t operandCount) {
    if (operandCount >= kLongestInstruction) refuseLength();
    Word* instruction = words_.extend(1 + operandCount);
    *instruction = opcodeWord(op, operandCount);
    return instruction + 1;
  }
  [[noreturn]] static void refuseLength();

  static constexpr size_t kLongestInstruction = 0xffff;

  AppendBuffer<Word> words_;
};

class Assembler {
 public:
  Assembler();

  Id newId() { return bound_++; }
  /// Every later id is at least this.
  Id bound() const { return bound_; }
  /// The import of GLSL.std.450.
  static constexpr Id kStandardLibrary = 1;

  void require(spv::Capability capability);
  /// `extension` must outlive the assembler.
  void require(spv::Capability capability, std::string_view extension);

  void name(Id target, std::string_view text) { names_.add(spv::OpName, {target}, text); }
  void nameMember(Id type, Word member, std::string_view text) {
    names_.add(spv::OpMemberName, {type, member}, text);
  }
  void decorate(Id target, spv::Decoration decoration, Words operands = {}) {
    decorations_.add(spv::OpDecorate, {target, decoration}, operands);
  }
  void decorateMember(Id type, Word member, spv::Decoration decoration, Words operands = {}) {
    decorations_.add(spv::OpMemberDecorate, {type, member, decoration}, operands);
  }

  /// Lets it have 16 bits, if `half`.
  void relax(Id target, bool half) {
    if (half) decorate(target, spv::DecorationRelaxedPrecision);
  }
  void relaxMember(Id type, Word member, bool half) {
    if (half) decorateMember(type, member, spv::DecorationRelaxedPrecision);
  }

  /// The same operands give the same id.
  Id type(spv::Op op, Words operands = {}) { return intern(op, 0, operands); }
  Id constant(spv::Op op, Id type, Words operands = {}) { return intern(op, type, operands); }
  /// A type unlike any other, so that it can have its own decorations.
  Id distinctType(spv::Op op, Words operands);
  Id pointerType(spv::StorageClass storage, Id pointee) {
    return type(spv::OpTypePointer, {storage, pointee});
  }
  Id globalVariable(spv::StorageClass storage, Id pointee, Id initializer = 0);

  /// OpEntryPoint and its execution modes.
  Section entryPoint;
  Section functions;

  /// The bytes of the module.
  std::string finish() const;

 private:
  struct Interned {
    /// Where its instruction starts among the declarations.
    uint32_t position = 0;
    uint32_t hash = 0;
    Id id = 0;
  };

  Id intern(spv::Op op, Id resultType, Words operands);
  void growTable();

  Id bound_ = kStandardLibrary + 1;
  std::vector<spv::Capability> capabilities_{spv::CapabilityShader};
  std::vector<std::string_view> extensions_;
  Section names_;
  Section decorations_;
  Section declarations_;
  /// Open addressing, and at most half full.
  std::vector<Interned> table_;
  size_t internedCount_ = 0;
};

}  // namespace shaderlabc::spirv
