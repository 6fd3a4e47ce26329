// Every place where one name means one thing: in all variants, in all passes, and in the shaders that share a
// file.
#pragma once

#include "lsp/model/meaning.h"
#include "lsp/session/session.h"

namespace shaderlabc::lsp {

struct Occurrence {
  std::string path;
  Place place;
  bool declares = false;
  bool isLibrary = false;
  /// The parameter types of the overload that it means, if that is known.
  std::string overload;
};

struct OccurrenceSearch {
  /// Other shaders are searched too, if they include a file that has the name.
  bool everywhere = true;
  /// For a rename. The names that Unity derives from a texture's count too, and obstacles are looked for.
  Symbol newName;
};

struct Occurrences {
  /// Sorted, and each once.
  std::vector<Occurrence> all;
  /// Why a rename would break something. Empty if nothing says so.
  std::string obstacle;
};

bool hasOccurrences(const Meaning& meaning);
std::string overloadOf(const Meaning& meaning);
Occurrences findOccurrences(Session& session, const Subject& subject, const Meaning& meaning,
                            const OccurrenceSearch& search);

}  // namespace shaderlabc::lsp
