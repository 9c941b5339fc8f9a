#include "core/lsp/session.h"

#include "core/base/paths.h"
#include "core/base/uri.h"
#include "core/lsp/message_reader.h"

namespace rootsig::lsp {

std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void Session::send(const Json& message) const {
    write(framed(textOf(message)));
}

void Session::notify(std::string_view method, Json params) const {
    send({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}});
}

void Session::warn(const std::string& text) const {
    constexpr int warning = 2;
    notify("window/showMessage", {{"type", warning}, {"message", text}});
}

const Json& memberOf(const Json& json, std::initializer_list<const char*> names) {
    static const Json none;
    const Json* member = &json;
    for (const char* name : names)
        member = member->contains(name) ? &member->at(name) : &none;
    return *member;
}

std::string documentPathOf(const Json& params) {
    const auto uri = params.at("textDocument").at("uri").get<std::string>();
    if (std::optional<std::string> path = pathOfUri(uri))
        return std::move(*path);
    // The scheme of "untitled:Untitled-1" is no part of the document's name.
    return uri.find('/') == std::string::npos ? std::string(uri).insert(uri.find(':') + 1, "/") : uri;
}

LinePosition linePositionOf(const Json& position) {
    const Json& line = position.at("line");
    const Json& column = position.at("character");
    if (!line.is_number_unsigned() || !column.is_number_unsigned())
        throw Refusal(ErrorCode::InvalidParams, "a position's line and character must be whole numbers from 0");
    return {line.get<size_t>(), column.get<size_t>()};
}

size_t offsetOf(const Json& position, LineIndex& lines) {
    return lines.offsetOf(linePositionOf(position));
}

Span spanOf(const Json& range, LineIndex& lines) {
    const size_t start = offsetOf(range.at("start"), lines);
    const size_t end = offsetOf(range.at("end"), lines);
    return {std::min(start, end), std::max(start, end)};
}

Locator::Entry& Locator::entryOf(const SourcePtr& file) {
    if (const auto known = entries_.find(file); known != entries_.end())
        return known->second;
    const std::optional<std::string> open = session_.files.openPathOf(file->path());
    const Document* document = open ? &session_.documents.at(*open) : nullptr;
    LineIndex lines(file, session_.abilities.unit, document && document->hasMark);
    return entries_.emplace(file, Entry{document, std::move(lines)}).first->second;
}

std::string Locator::uriOf(const SourcePtr& file) {
    const Document* document = documentOf(file);
    return document ? document->uri : rootsig::uriOf(absolutePath(file->path()));
}

Json Locator::positionOf(const SourcePtr& file, size_t offset) {
    const LinePosition position = linesOf(file).positionOf(offset);
    return {{"line", position.line}, {"character", position.column}};
}

Json Locator::rangeOf(const Place& place) {
    return {{"start", positionOf(place.file, place.span.begin)}, {"end", positionOf(place.file, place.span.end)}};
}

Json Locator::locationOf(const Place& place) {
    if (!place.file || place.file->isBinary() || place.file->path().starts_with('<'))
        return nullptr;
    return {{"uri", uriOf(place.file)}, {"range", rangeOf(place)}};
}

} // namespace rootsig::lsp
