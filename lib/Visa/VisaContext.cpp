#include "Visa/VisaContext.h"

#include "Visa/Parse/Trailer.h"

namespace tileproof::visa {

bool isBinary(std::string_view contents) {
  // The magic word, then the major version as a byte.
  return contents.starts_with("CISA") && contents.size() > 4 &&
         contents[4] < '\t';
}

std::variant<Target, std::string> chooseTarget(std::string_view text,
                                               const Request &request) {
  if (isBinary(text))
    return "this is binary vISA, and only the text is read; compile with "
           "IGC_ShaderDumpEnable=1, which writes a .visaasm file beside each "
           ".isa file";
  if (text.find('\0') != std::string_view::npos)
    return "this has zero bytes, so it is not vISA text in ASCII or UTF-8";

  Trailer trailer = readTrailer(text);
  std::string_view name =
      request.platform.empty() ? trailer.platform : request.platform;
  if (const Platform *platform = name.empty() ? nullptr : findPlatform(name))
    return Target(*platform, request.buildOptions.empty()
                                 ? trailer.buildOptions
                                 : request.buildOptions);

  std::string cause = cat(
      "no '//Platform:' comment names the platform, so give ", request.means);
  if (!request.platform.empty())
    cause = cat(quote(name), " is not a platform");
  else if (!name.empty())
    cause =
        cat("line ", trailer.platformAt.line, " names the unknown platform ",
            quote(name), ", so give ", request.means);
  return cat(cause, "; the platforms are ", listPlatforms());
}

} // namespace tileproof::visa
