#include "core/output/report.h"

#include "core/analysis/folder_scan.h"
#include "core/base/format.h"
#include "core/base/json.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/base/uri.h"

#include <map>
#include <utility>

namespace rootsig {
namespace {

Json placeAsJson(const Place& place) {
    if (place.file->isBinary())
        return {{"file", place.file->path()},
                {"line", nullptr},
                {"column", nullptr},
                {"offset", place.span.begin},
                {"length", place.span.size()}};
    const LineColumn begin = place.file->lineColumn(place.span.begin);
    const LineColumn end = place.file->lineColumn(place.span.end);
    return {{"file", place.file->path()},
            {"line", begin.line},
            {"column", begin.column},
            {"endLine", end.line},
            {"endColumn", end.column}};
}

std::vector<RelatedPlace> relatedPlacesOf(const Diagnostic& diagnostic) {
    std::vector<RelatedPlace> places = diagnostic.related;
    places.insert(places.end(), diagnostic.shaders.begin(), diagnostic.shaders.end());
    return places;
}

/// A single brace would start a placeholder.
Json sarifMessage(std::string_view message) {
    std::string text;
    for (const char c : message)
        text.append(c == '{' || c == '}' ? 2 : 1, c);
    return {{"text", text}};
}

Json sarifRegion(const Place& place) {
    const Json at = placeAsJson(place);
    return place.file->isBinary() ? Json{{"byteOffset", at["offset"]}, {"byteLength", at["length"]}}
                                  : Json{{"startLine", at["line"]},
                                         {"startColumn", at["column"]},
                                         {"endLine", at["endLine"]},
                                         {"endColumn", at["endColumn"]}};
}

Json sarifLocation(const Place& place) {
    return {{"physicalLocation",
             {{"artifactLocation", {{"uri", uriOf(place.file->path())}}}, {"region", sarifRegion(place)}}}};
}

/// Only those that `summariseWithFixes` has written out can be reported.
std::vector<const Action*> writtenFixesOf(const Diagnostic& diagnostic) {
    std::vector<const Action*> fixes;
    for (const Action& fix : diagnostic.fixes)
        if (std::ranges::all_of(fix.gesture.steps,
                                [](const Step& step) { return std::holds_alternative<step::EditCode>(step); }))
            fixes.push_back(&fix);
    return fixes;
}

Json fixAsJson(const Action& fix) {
    Json edits = Json::array();
    for (const Step& step : fix.gesture.steps) {
        const auto& [place, text] = std::get<step::EditCode>(step);
        edits.emplace_back(placeAsJson(place))["text"] = text;
    }
    return {{"id", fix.id}, {"title", fix.title}, {"consequences", fix.consequences}, {"edits", edits}};
}

Json sarifFix(const Action& fix) {
    Json changes = Json::array();
    const SourceFile* file = nullptr;
    for (const Step& step : fix.gesture.steps) {
        const auto& [place, text] = std::get<step::EditCode>(step);
        if (std::exchange(file, place.file.get()) != place.file.get())
            changes.push_back({{"artifactLocation", {{"uri", uriOf(file->path())}}}});
        changes.back()["replacements"].push_back(
            {{"deletedRegion", sarifRegion(place)}, {"insertedContent", {{"text", text}}}});
    }
    const std::string effects = fix.consequences.empty() ? "" : formatted(" ({})", joined(fix.consequences, " "));
    return {{"description", sarifMessage(fix.title + effects)}, {"artifactChanges", changes}};
}

} // namespace

std::string reportAsJson(std::span<const Diagnostic> diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        Json& entry = list.emplace_back(placeAsJson(diagnostic.place));
        entry.update({{"severity", nameOf(diagnostic.severity)},
                      {"rule", specOf(diagnostic.rule).id},
                      {"message", diagnostic.message},
                      {"related", Json::array()},
                      {"fixes", Json::array()}});
        for (const RelatedPlace& related : relatedPlacesOf(diagnostic))
            entry["related"].emplace_back(placeAsJson(related.place))["message"] = related.message;
        for (const Action* fix : writtenFixesOf(diagnostic))
            entry["fixes"].push_back(fixAsJson(*fix));
    }
    return dumped({{"diagnostics", list}});
}

std::string reportAsSarif(std::span<const Diagnostic> diagnostics) {
    Json rules = Json::array();
    Json results = Json::array();
    std::map<Rule, size_t> ruleIndices;
    for (const Diagnostic& diagnostic : diagnostics) {
        const RuleSpec& spec = specOf(diagnostic.rule);
        const auto [index, isNew] = ruleIndices.try_emplace(spec.rule, rules.size());
        if (isNew)
            rules.push_back({{"id", spec.id},
                             {"shortDescription", sarifMessage(spec.summary)},
                             {"fullDescription", sarifMessage(spec.explanation)}});
        Json& result = results.emplace_back(Json{{"ruleId", spec.id},
                                                 {"ruleIndex", index->second},
                                                 {"level", nameOf(diagnostic.severity)},
                                                 {"message", sarifMessage(diagnostic.message)},
                                                 {"locations", Json::array({sarifLocation(diagnostic.place)})}});
        for (const RelatedPlace& related : relatedPlacesOf(diagnostic))
            result["relatedLocations"].emplace_back(sarifLocation(related.place))["message"] =
                sarifMessage(related.message);
        for (const Action* fix : writtenFixesOf(diagnostic))
            result["fixes"].push_back(sarifFix(*fix));
    }
    const Json run{{"tool", {{"driver", {{"name", "rootsig"}, {"version", ROOTSIG_VERSION}, {"rules", rules}}}}},
                   {"columnKind", "unicodeCodePoints"},
                   {"results", results}};
    return dumped({{"version", "2.1.0"}, {"runs", Json::array({run})}});
}

std::string listAsJson(const std::vector<FileSummary>& files) {
    Json list = Json::array();
    for (const FileSummary& file : files) {
        for (const SignatureSummary& signature : file.signatures) {
            Json& entry = list.emplace_back(Json{{"file", file.path},
                                                 {"name", signature.declarations.front().name},
                                                 {"version", nameOf(signature.dialect.version)},
                                                 {"dwords", signature.isCostKnown ? Json(signature.dwords) : Json()},
                                                 {"local", signature.local},
                                                 {"partOf", signature.partOf.empty() ? Json() : Json(signature.partOf)},
                                                 {"errors", signature.count(Severity::Error)},
                                                 {"warnings", signature.count(Severity::Warning)}});
            if (signature.hasUnknowns)
                entry.update({{"partlyUnknown", true}, {"leastDwords", signature.dwords}});
            entry["defines"] = signature.selection.defines;
            entry["undefines"] = signature.selection.undefines;
            for (const NeedInWords& need : signature.needs)
                entry["needs"].push_back({{"subject", need.subject},
                                          {"level", need.level},
                                          {"cause", need.cause.empty() ? Json() : Json(need.cause)}});
            for (const Declaration& declaration : signature.declarations)
                entry["declarations"]
                    .emplace_back(placeAsJson(declaration.place))
                    .update({{"name", declaration.name}, {"kind", nameOf(declaration.kind)}});
        }
    }
    return dumped({{"signatures", list}});
}

} // namespace rootsig
