#include "Driver/Python/ProgramSources.h"

namespace json = llvm::json;

namespace tileproof::python {

static bool fromJSON(const json::Value &value, ProgramSources::File &file,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", file.name) &&
         fields.map("text", file.text);
}

static bool fromJSON(const json::Value &value, ProgramSources::Keyword &keyword,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("file", keyword.file) &&
         fields.map("line", keyword.line) &&
         fields.map("column", keyword.column) &&
         fields.map("role", keyword.role) &&
         fields.map("beginLine", keyword.begin.line) &&
         fields.map("beginColumn", keyword.begin.column) &&
         fields.map("endLine", keyword.end.line) &&
         fields.map("endColumn", keyword.end.column) &&
         fields.map("prefix", keyword.prefix);
}

bool fromJSON(const json::Value &value, ProgramSources &sources,
              json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("files", sources.files) &&
         fields.map("keywords", sources.keywords);
}

} // namespace tileproof::python
