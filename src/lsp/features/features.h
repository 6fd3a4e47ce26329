// The requests that the server answers. Each handler writes its result, or throws.
#pragma once

#include "lsp/checks/checks.h"

namespace shaderlabc::lsp {

/// What `initialize` said of the client.
struct Client {
  Encoding encoding = Encoding::Utf16;
  bool wantsRegions = false;
  bool nestsSymbols = false;
  bool refreshesTokens = false;
  bool preparesRename = false;
};

struct Request {
  Session& session;
  Checks& checks;
  Connection& connection;
  const Client& client;
  const JsonValue& params;

  /// Of `textDocument`.
  std::string path() const {
    return session.pathOf(params["textDocument"]["uri"].requireText("textDocument.uri"));
  }
  Subject subject() const { return session.subjectOf(path()); }
  /// Of `position`.
  uint32_t indexIn(const SourceFile& file) const {
    return session.linesOf(file).indexOf(readPosition(params["position"]));
  }
};

using Answer = void(const Request& request, JsonWriter& json);

struct Method {
  std::string_view name;
  Answer* answer;
  /// The user waits for it, so it goes before the check of an edit.
  bool isUrgent = false;
};

/// Null if there is none.
const Method* findRequestMethod(std::string_view name);
Client readClient(const JsonValue& params);
/// The result of `initialize`.
void writeCapabilities(const Client& client, JsonWriter& json);

Answer answerHover, answerDefinition, answerReferences, answerHighlights, answerPrepareRename, answerRename;
Answer answerCompletion, answerSignatureHelp, answerCodeActions, answerExecuteCommand;
Answer answerDocumentSymbols, answerWorkspaceSymbols, answerFoldingRanges, answerSemanticTokens;
Answer answerVariants, answerSelectVariant, answerGeneratedCode, answerExpand;

/// Its one argument is the parameters of shaderlabc/selectVariant.
inline constexpr std::string_view kSelectCommand = "shaderlabc.server.selectVariant";
/// Adds a code action for each other option of the keyword sets that the line at `index` names.
void writeVariantActions(const Request& request, const Subject& subject, size_t index, JsonWriter& json);

void writeTokenLegend(JsonWriter& json);
/// The members of the notification's parameters.
void writeInactiveRegions(Session& session, const std::string& path, JsonWriter& json);

struct TextEdit {
  Range range;
  std::string text;
};
/// By URI.
using WorkspaceEdit = std::map<std::string, std::vector<TextEdit>>;
JsonWriter& write(JsonWriter& json, const WorkspaceEdit& edit);
JsonWriter& writeMarkdown(JsonWriter& json, std::string_view text);

}  // namespace shaderlabc::lsp
