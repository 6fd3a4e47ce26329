#include "lsp/features/features.h"

#include <algorithm>

#include "shaderlabc/compiler.h"

namespace shaderlabc::lsp {
namespace {

constexpr Method kRequestMethods[] = {
    {"textDocument/completion", answerCompletion, true},
    {"textDocument/signatureHelp", answerSignatureHelp, true},
    {"textDocument/hover", answerHover, true},
    {"textDocument/definition", answerDefinition, true},
    {"textDocument/references", answerReferences},
    {"textDocument/documentHighlight", answerHighlights},
    {"textDocument/prepareRename", answerPrepareRename},
    {"textDocument/rename", answerRename},
    {"textDocument/codeAction", answerCodeActions},
    {"textDocument/documentSymbol", answerDocumentSymbols},
    {"textDocument/foldingRange", answerFoldingRanges},
    {"textDocument/semanticTokens/full", answerSemanticTokens},
    {"textDocument/semanticTokens/range", answerSemanticTokens},
    {"workspace/symbol", answerWorkspaceSymbols},
    {"workspace/executeCommand", answerExecuteCommand},
    {"shaderlabc/variants", answerVariants},
    {"shaderlabc/selectVariant", answerSelectVariant},
    {"shaderlabc/generatedCode", answerGeneratedCode},
    {"shaderlabc/expand", answerExpand},
};

}  // namespace

const Method* findRequestMethod(std::string_view name) {
  const auto* found = std::ranges::find(kRequestMethods, name, &Method::name);
  return found != std::end(kRequestMethods) ? found : nullptr;
}

Client readClient(const JsonValue& params) {
  const JsonValue can = params["capabilities"];
  Client client{
      .wantsRegions = params["initializationOptions"]["inactiveRegions"].isTrue(),
      .nestsSymbols = can["textDocument"]["documentSymbol"]["hierarchicalDocumentSymbolSupport"].isTrue(),
      .refreshesTokens = can["workspace"]["semanticTokens"]["refreshSupport"].isTrue(),
      .preparesRename = can["textDocument"]["rename"]["prepareSupport"].isTrue()};
  // They are in the order that the client likes them.
  for (const JsonValue& offered : can["general"]["positionEncodings"].elements()) {
    if (offered.text() == "utf-8") client.encoding = Encoding::Utf8;
    if (offered.text() == "utf-8" || offered.text() == "utf-16") break;
  }
  return client;
}

void writeCapabilities(const Client& client, JsonWriter& json) {
  constexpr int kIncremental = 2;
  json.beginObject()
      .key("serverInfo")
      .beginObject()
      .member("name", "shaderlabc")
      .member("version", version())
      .end();
  json.key("capabilities")
      .beginObject()
      .member("positionEncoding", client.encoding == Encoding::Utf8 ? "utf-8" : "utf-16");
  json.key("textDocumentSync")
      .beginObject()
      .member("openClose", true)
      .member("change", kIncremental)
      .member("save", true)
      .end();
  for (const char* provider : {"hover", "definition", "references", "documentHighlight", "documentSymbol",
                               "workspaceSymbol", "foldingRange", "codeAction"})
    json.member(fmt::format("{}Provider", provider), true);
  json.key("renameProvider").raw(client.preparesRename ? R"({"prepareProvider": true})" : "true");
  json.key("completionProvider")
      .beginObject()
      .key("triggerCharacters")
      .list(std::array{".", "#", "\"", "/", ":", "["})
      .end();
  json.key("signatureHelpProvider").beginObject().key("triggerCharacters").list(std::array{"(", ","}).end();
  json.key("executeCommandProvider").beginObject().key("commands").list(std::array{kSelectCommand}).end();
  writeTokenLegend(json.key("semanticTokensProvider")
                       .beginObject()
                       .member("full", true)
                       .member("range", true)
                       .key("legend"));
  json.end()
      .key("workspace")
      .raw(R"({"workspaceFolders": {"supported": true, "changeNotifications": true}})")
      .end()
      .end();
}

JsonWriter& write(JsonWriter& json, const WorkspaceEdit& edit) {
  json.beginObject().key("changes").beginObject();
  for (const auto& [uri, edits] : edit) {
    json.key(uri).beginArray();
    for (const TextEdit& one : edits)
      write(json.beginObject().key("range"), one.range).member("newText", one.text).end();
    json.end();
  }
  return json.end().end();
}

JsonWriter& writeMarkdown(JsonWriter& json, std::string_view text) {
  return json.beginObject().member("kind", "markdown").member("value", text).end();
}

}  // namespace shaderlabc::lsp
