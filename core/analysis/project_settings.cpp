#include "core/analysis/project_settings.h"

#include "core/base/encoding.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/format.h"
#include "core/base/json.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/formats/hlsl/dxc_macros.h"
#include "core/preprocessor/case_finder.h"
#include "core/rules/advice.h"

#include <set>

namespace rootsig {
namespace {

constexpr int formatVersion = 1;
/// No such rule exists, but settings files may still name it.
constexpr std::string_view retiredRule = "border-color-flag";

template <typename Value>
Value require(std::optional<Value> value, std::string_view expected) {
    if (!value)
        throw std::invalid_argument(formatted("must be {}", expected));
    return *value;
}

std::string textOf(const Json& value) {
    return require(value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt, "a string");
}

std::vector<std::string> listOf(const Json& value) {
    const bool isList = value.is_array() && std::ranges::all_of(value, &Json::is_string);
    return require(isList ? std::optional(value.get<std::vector<std::string>>()) : std::nullopt, "a list of strings");
}

/// Anything else is a list of one wrong entry.
Json entriesOf(const Json& value) {
    return value.is_array() ? value : Json::array({nullptr});
}

void switchOff(const std::string& id, RuleSet& rules) {
    if (equalsIgnoringCase(id, retiredRule))
        return;
    const Result<Rule> rule = findRule(id);
    if (!rule)
        throw std::invalid_argument("is wrong: " + rule.error());
    if (!canBeSwitchedOff(*rule))
        throw std::invalid_argument(
            formatted("cannot hold {}: without it there is no telling what the signature is", id));
    rules.set(static_cast<size_t>(*rule));
}

std::string settledPath(std::string_view folder, std::string path) {
    std::ranges::replace(path, '\\', '/');
    return normalPath(pathIn(folder, path));
}

/// "path" or "path(NAME)".
SignatureAddress addressOf(const std::string& text, std::string_view folder) {
    const size_t open = text.ends_with(')') ? text.rfind('(') : std::string::npos;
    const std::string path = settledPath(folder, text.substr(0, open));
    const std::optional<FoundFile> found = CaseFinder().find(path);
    return {found ? found->path : path, open == std::string::npos ? "" : text.substr(open + 1, text.size() - open - 2)};
}

std::array<SignatureAddress, 2> twinsOf(const Json& entry, std::string_view folder) {
    if (!entry.is_array() || entry.size() != 2 || !std::ranges::all_of(entry, &Json::is_string))
        throw std::invalid_argument(R"-(must be a list of pairs such as ["a.cpp", "b.hlsli(NAME)"])-");
    return {addressOf(textOf(entry[0]), folder), addressOf(textOf(entry[1]), folder)};
}

std::vector<std::string> filesBelowMatching(const std::string& pattern) {
    const size_t star = pattern.find('*');
    if (star == std::string::npos)
        return {pattern};
    std::vector<std::string> paths;
    // A folder that is not there has no matches.
    static_cast<void>(forEachFileBelow(std::string(folderOf(pattern.substr(0, star))), [&](std::string path) {
        if (matchesPattern(path, pattern))
            paths.push_back(std::move(path));
        return true;
    }));
    std::ranges::sort(paths);
    return paths;
}

Pairing pairingOf(const Json& entry, std::string_view folder) {
    if (!entry.is_object() || !entry.contains("signature") || !entry.contains("files") ||
        entry.size() > (entry.contains("name") ? 3 : 2))
        throw std::invalid_argument(R"(must be a list of objects with "signature", "files" and perhaps "name")");
    const auto inFolder = [&](const std::string& path) { return settledPath(folder, path); };
    Pairing pairing{inFolder(textOf(entry["signature"])), textOf(entry.value("name", Json(""))), {}};
    std::ranges::transform(listOf(entry["files"]), std::back_inserter(pairing.files), inFolder);
    return pairing;
}

void addPairings(const Json& list, std::string_view folder, std::vector<Pairing>& pairings) {
    for (const Json& entry : entriesOf(list))
        pairings.push_back(pairingOf(entry, folder));
}

/// Throws std::invalid_argument with what is wrong.
void applySetting(const std::string& key, const Json& value, std::string_view folder, Options& options) {
    Environment& environment = options.environment;
    if (key == "version") {
        if (value != formatVersion)
            throw std::invalid_argument(formatted("must be {}; a later one needs a later rootsig", formatVersion));
    } else if (key == "defines") {
        environment.defines = listOf(value);
    } else if (key == "undefines") {
        environment.undefines = listOf(value);
    } else if (key == "includeFolders") {
        for (const std::string& include : listOf(value))
            environment.includeFolders.push_back(pathIn(folder, include));
    } else if (key == "profile") {
        require(parseProfile(environment.profile = textOf(value)), "a profile such as ps_6_6");
    } else if (key == "compiler") {
        options.usualCompiler = require(compilerNamed(textOf(value)), "dxc or clang");
    } else if (key == "vendor") {
        options.vendor = require(vendorNamed(textOf(value)), "amd, nvidia or microsoft");
    } else if (key == "tier") {
        options.tier =
            require(value.is_number_unsigned() && value >= 1 && value <= 3 ? std::optional(value.get<unsigned>())
                                                                           : std::nullopt,
                    "1, 2 or 3");
    } else if (key == "shaders") {
        addPairings(value, folder, options.pairings);
    } else if (key == "calls") {
        addPairings(value, folder, options.callers);
    } else if (key == "with") {
        for (const std::string& path : listOf(value))
            options.with.push_back(settledPath(folder, path));
    } else if (key == "twins") {
        for (const Json& entry : entriesOf(value))
            options.twins.push_back(twinsOf(entry, folder));
    } else if (key == "switchOff") {
        for (const std::string& id : listOf(value))
            switchOff(id, options.switchedOff);
    } else {
        throw std::invalid_argument("is no setting; there are version, defines, undefines, includeFolders, profile, "
                                    "compiler, vendor, tier, shaders, calls, with, twins and switchOff");
    }
}

ProjectSettings readSettings(const std::string& path) {
    ProjectSettings settings;
    settings.path = path;
    Result<DecodedText> decoded = readFile(path).and_then(decodeText);
    const SourcePtr file = makeSource(path, decoded ? std::move(decoded->text) : std::string());
    const std::string_view text = file->content();
    const auto report = [&](size_t offset, std::string message) {
        settings.diagnostics.add(Rule::ProjectSettings, {file, Span::at(std::min(offset, text.size()))},
                                 std::move(message));
    };
    Json json;
    try {
        // No setting nests further, so nothing deeper need be kept.
        json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= 4; }, true, true);
    } catch (const Json::parse_error& error) {
        report(error.byte - 1, decoded ? "this is not valid JSON" : "the file cannot be read: " + decoded.error());
        return settings;
    } catch (const Json::out_of_range&) {
        report(0, "a number is too large");
        return settings;
    }
    if (!json.is_object() || !json.contains("version")) {
        report(0, formatted("the settings must be an object with \"version\": {}", formatVersion));
        return settings;
    }
    for (const auto& [key, value] : json.items()) {
        try {
            applySetting(key, value, folderOf(path), settings.options);
        } catch (const std::invalid_argument& problem) {
            report(text.find('"' + key + '"'), formatted("{} {}", inQuotes(key), problem.what()));
        }
    }
    return settings;
}

} // namespace

Options ProjectSettings::beneath(Options given) const {
    Environment& environment = given.environment;
    const Environment& own = options.environment;
    const auto isGiven = [&](const std::string& name) {
        return std::ranges::any_of(environment.defines,
                                   [&](const std::string& define) { return nameOfDefine(define) == name; });
    };
    std::ranges::remove_copy_if(own.undefines, std::back_inserter(environment.undefines), isGiven);
    // Of two definitions the later one holds, and of two folders the earlier.
    environment.defines.insert(environment.defines.begin(), own.defines.begin(), own.defines.end());
    environment.includeFolders.insert(environment.includeFolders.end(), own.includeFolders.begin(),
                                      own.includeFolders.end());
    if (environment.profile.empty())
        environment.profile = own.profile;
    if (given.tier == 0)
        given.tier = options.tier;
    if (!given.vendor)
        given.vendor = options.vendor;
    given.pairings.insert(given.pairings.begin(), options.pairings.begin(), options.pairings.end());
    given.callers.insert(given.callers.end(), options.callers.begin(), options.callers.end());
    given.with.insert(given.with.end(), options.with.begin(), options.with.end());
    given.twins.insert(given.twins.end(), options.twins.begin(), options.twins.end());
    given.usualCompiler = options.usualCompiler;
    given.switchedOff |= options.switchedOff;
    return given;
}

const ProjectSettings* SettingsFinder::settingsAbove(std::string_view absoluteFile) {
    for (std::string_view folder = folderOf(absoluteFile); !folder.empty();
         folder = folderOf(folder.substr(0, folder.size() - 1))) {
        const auto [known, isNew] = byPath_.try_emplace(pathIn(folder, settingsFileName));
        if (isNew && isRegularFile(known->first))
            known->second = std::make_unique<const ProjectSettings>(readSettings(known->first));
        if (known->second)
            return known->second.get();
    }
    return nullptr;
}

const ProjectSettings* SettingsFinder::settingsFor(std::string_view file) {
    const std::scoped_lock lock(mutex_);
    const std::string_view folder = folderOf(file);
    if (const auto known = byFolder_.find(folder); known != byFolder_.end())
        return known->second;
    return byFolder_[std::string(folder)] = settingsAbove(absolutePath(file));
}

std::vector<std::string> SettingsFinder::filesMatching(const std::vector<std::string>& patterns) {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> paths;
    std::set<std::string> seen;
    for (const std::string& pattern : patterns) {
        const auto [known, isNew] = byPattern_.try_emplace(pattern);
        if (isNew)
            known->second = filesBelowMatching(pattern);
        std::ranges::copy_if(known->second, std::back_inserter(paths),
                             [&](const std::string& path) { return seen.insert(absolutePath(path)).second; });
    }
    return paths;
}

} // namespace rootsig
