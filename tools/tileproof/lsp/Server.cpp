// The protocol's requests. What the text alone answers is answered at once; the
// rest is left to a Runner.

#include "lsp/Lsp.h"

#include "Diagnostics/Render/JsonReport.h"
#include "Support/Wording.h"
#include "lsp/Definitions.h"
#include "lsp/Publication.h"
#include "lsp/TraceEvents.h"

#include "llvm/Support/LSP/Transport.h"

#include <map>

namespace json = llvm::json;
using llvm::lsp::NoParams;

namespace tileproof::lsp {
namespace {

using Reply = llvm::lsp::Callback<json::Value>;

/// What any message about a document may hold. LLVM's own classes take only the
/// URIs of files, and an editor also has buffers that were never saved.
struct Params {
  std::string uri;
  int64_t version = 0;
  std::optional<std::string> text;
  llvm::lsp::Position position;
  llvm::lsp::Range range;
};

bool fromJSON(const json::Value &value, Params &params, json::Path path) {
  json::ObjectMapper outer(value, path);
  if (!outer)
    return false;
  const json::Value *name = value.getAsObject()->get("textDocument");
  json::ObjectMapper inner(name ? *name : value, path.field("textDocument"));
  const json::Array *changes = value.getAsObject()->getArray("contentChanges");
  if (!inner || !inner.map("uri", params.uri) ||
      !inner.mapOptional("version", params.version) ||
      !inner.map("text", params.text))
    return false;
  if (changes && !changes->empty()) {
    json::ObjectMapper last(changes->back(), path.field("contentChanges"));
    return last && last.map("text", params.text);
  }
  return outer.mapOptional("position", params.position) &&
         outer.mapOptional("range", params.range);
}

class Server {
public:
  Server(llvm::lsp::MessageHandler &handler, const std::string &program,
         std::vector<std::string> checkOptions);

  bool wasShutDown = false;

private:
  struct File {
    std::shared_ptr<const Document> document;
    /// Those of this very text.
    std::vector<QuickFix> fixes = {};
  };

  void initialize(const NoParams &, Reply reply);
  void shutDown(const NoParams &, Reply reply);
  void ignore(const NoParams &) {}
  void change(const Params &params);
  void close(const Params &params);
  void hover(const Params &params, Reply reply);
  void define(const Params &params, Reply reply);
  void complete(const Params &params, Reply reply);
  void offerFixes(const Params &params, Reply reply);

  /// An empty one if the editor has not opened it.
  std::shared_ptr<const Document> documentOf(const Params &params);

  std::vector<std::string> checkArguments;
  llvm::lsp::OutgoingNotification<json::Value> publish;
  /// Guards `files`, and keeps publications in the order of the edits.
  std::mutex mutex;
  std::map<std::string, File> files;
  // These go last, as their threads use the rest.
  Runner checks;
  Runner hovers;
};

} // namespace

Server::Server(llvm::lsp::MessageHandler &handler, const std::string &program,
               std::vector<std::string> checkOptions)
    : checkArguments(std::move(checkOptions)),
      publish(handler.outgoingNotification<json::Value>(
          "textDocument/publishDiagnostics")),
      checks(program), hovers(program) {
  checkArguments.insert(
      checkArguments.begin(),
      {"check", "--format=json", cat("--most-findings=", mostDiagnostics + 1)});
  handler.method("initialize", this, &Server::initialize);
  handler.method("shutdown", this, &Server::shutDown);
  handler.notification("initialized", this, &Server::ignore);
  handler.notification("textDocument/didOpen", this, &Server::change);
  handler.notification("textDocument/didChange", this, &Server::change);
  handler.notification("textDocument/didClose", this, &Server::close);
  handler.method("textDocument/hover", this, &Server::hover);
  handler.method("textDocument/definition", this, &Server::define);
  handler.method("textDocument/completion", this, &Server::complete);
  handler.method("textDocument/codeAction", this, &Server::offerFixes);
}

void Server::initialize(const NoParams &, Reply reply) {
  json::Object sync{
      {"openClose", true},
      {"change", static_cast<int>(llvm::lsp::TextDocumentSyncKind::Full)}};
  json::Object capabilities{
      {"textDocumentSync", std::move(sync)},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"codeActionProvider", true},
      {"completionProvider",
       json::Object{{"triggerCharacters", {"\"", "<", ":"}}}}};
  reply(json::Object{{"serverInfo", json::Object{{"name", "tileproof"}}},
                     {"capabilities", std::move(capabilities)}});
}

void Server::shutDown(const NoParams &, Reply reply) {
  wasShutDown = true;
  reply(nullptr);
}

std::shared_ptr<const Document> Server::documentOf(const Params &params) {
  std::scoped_lock lock(mutex);
  auto found = files.find(params.uri);
  return found == files.end() ? std::make_shared<Document>(params.uri, "")
                              : found->second.document;
}

void Server::change(const Params &params) {
  if (!params.text)
    return;
  auto document = std::make_shared<const Document>(params.uri, *params.text);
  {
    std::scoped_lock lock(mutex);
    files[params.uri] = {document};
  }
  auto done = [this, document, uri = params.uri,
               version = params.version](const Outcome &run) {
    if (run.cancelled)
      return;
    Publication found = publicationOf(run, *document, uri);
    std::scoped_lock lock(mutex);
    auto file = files.find(uri);
    if (file == files.end() || file->second.document != document)
      return;
    file->second.fixes = std::move(found.fixes);
    publish(json::Object{{"uri", uri},
                         {"version", version},
                         {"diagnostics", std::move(found.diagnostics)}});
  };
  checks.submit({params.uri, checkArguments, document, std::move(done)});
}

void Server::close(const Params &params) {
  checks.cancel(params.uri);
  std::scoped_lock lock(mutex);
  files.erase(params.uri);
  publish(json::Object{{"uri", params.uri}, {"diagnostics", json::Array()}});
}

/// It is plain text, so that no name in it is taken for markup.
static json::Value hoverOf(llvm::StringRef text, llvm::lsp::Range range) {
  if (text.empty())
    return nullptr;
  llvm::lsp::Hover hover(range);
  hover.contents = {llvm::lsp::MarkupKind::PlainText, validUtf8(text.rtrim())};
  return hover;
}

void Server::hover(const Params &params, Reply reply) {
  std::shared_ptr<const Document> document = documentOf(params);
  Word word = document->wordAt(document->fromEditor(params.position));
  llvm::lsp::Range range = document->rangeOf(word);
  std::optional<Word> definition = findDefinition(*document, word);
  if (word.text.empty() || document->isVisa()) {
    reply(hoverOf(definition ? document->code(definition->at.line).trim() : "",
                  range));
    return;
  }
  if (std::optional<TraceEvents> events = eventsAt(*document, word.at)) {
    auto found = std::ranges::find(events->names, word.text);
    reply(
        found == events->names.end()
            ? nullptr
            : hoverOf(cat(word.text, " is event ",
                          found - events->names.begin(), " of ", events->owner),
                      range));
    return;
  }
  uint32_t line = definition.value_or(word).at.line;
  hovers.submit({params.uri,
                 {"lsp", cat("--describe=", line)},
                 document,
                 [range, reply = std::move(reply)](const Outcome &run) mutable {
                   reply(hoverOf(run.output, range));
                 }});
}

void Server::define(const Params &params, Reply reply) {
  std::shared_ptr<const Document> document = documentOf(params);
  std::optional<Word> found = findDefinition(
      *document, document->wordAt(document->fromEditor(params.position)));
  if (!found) {
    reply(nullptr);
    return;
  }
  reply(
      json::Object{{"uri", params.uri}, {"range", document->rangeOf(*found)}});
}

void Server::complete(const Params &params, Reply reply) {
  std::shared_ptr<const Document> document = documentOf(params);
  Position at = document->fromEditor(params.position);
  llvm::lsp::CompletionList list;
  if (std::optional<TraceEvents> events = eventsAt(*document, at)) {
    Word typed = document->wordAt(at);
    bool isBare = document->code(at.line)
                      .take_front(typed.at.column - 1)
                      .rtrim()
                      .ends_with("<");
    for (auto [number, name] : llvm::enumerate(events->names)) {
      if (name.empty())
        continue;
      llvm::lsp::CompletionItem &item =
          list.items.emplace_back(name, llvm::lsp::CompletionItemKind::Event);
      item.detail = cat("event ", number, " of ", events->owner);
      item.textEdit = {document->rangeOf(typed),
                       isBare ? cat("\"", name, "\"") : name};
    }
  }
  reply(list);
}

void Server::offerFixes(const Params &params, Reply reply) {
  json::Array actions;
  auto isAsked = [&](int line) {
    return params.range.start.line <= line && line <= params.range.end.line;
  };
  std::scoped_lock lock(mutex);
  if (auto file = files.find(params.uri); file != files.end())
    for (const QuickFix &fix : file->second.fixes)
      if (llvm::any_of(fix.lines, isAsked))
        actions.push_back(json::Object(fix.action));
  reply(std::move(actions));
}

bool serve(const std::string &program, std::vector<std::string> checkOptions) {
  llvm::lsp::JSONTransport transport(stdin, llvm::outs());
  llvm::lsp::MessageHandler handler(transport);
  Server server(handler, program, std::move(checkOptions));
  return !llvm::errorToBool(transport.run(handler)) && server.wasShutDown;
}

} // namespace tileproof::lsp
