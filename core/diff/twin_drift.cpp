#include "core/diff/twin_drift.h"

#include "core/analysis/shader_folder.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "core/diff/diff.h"
#include "core/model/describe.h"

#include <algorithm>

namespace rootsig {
namespace {

/// Helpers in C++ and the defaults of HLSL fill these in differently, to no effect.
void dropIdleSettings(Element& sampler) {
    const auto mayUseBorder = [&](Field field) {
        return sampler.isUnknown(field) || sampler.get(field) == addressMode::border;
    };
    if (!mayUseBorder(Field::AddressU) && !mayUseBorder(Field::AddressV) && !mayUseBorder(Field::AddressW))
        sampler.setUnknown(Field::BorderColor);
    if (sampler.isUnknown(Field::Filter) || !filterBits::compares(sampler.get(Field::Filter)))
        sampler.setUnknown(Field::ComparisonFunc);
    if (sampler.isUnknown(Field::Filter) || (sampler.get(Field::Filter) & filterBits::anisotropic) == 0)
        sampler.setUnknown(Field::MaxAnisotropy);
}

/// A macro states no version, and may well be compiled as its twin's. So beside 1.0, only written flags count.
Signature comparableWith(const Signature& other, Signature signature) {
    const bool takesVersion = other.dialect.version == Version::V1_0;
    forEachNode(signature.elements, [&](Element& element, const ElementPath&) {
        if (element.kind == ElementKind::StaticSampler)
            dropIdleSettings(element);
        if (const std::optional<Field> field = volatilityFieldOf(element.kind);
            takesVersion && field && !element.isWritten(*field) && !element.isUnknown(*field))
            element.set(*field, impliedVolatility(element.kind, Version::V1_0));
    });
    return signature;
}

class DriftReporter {
public:
    DriftReporter(FoundSignature& own, const FoundSignature& twin)
        : own_(own), twin_(twin), twinName_("its twin " + inQuotes(twin.name())) {}

    void run() {
        const Diff diff =
            diffSignatures(comparableWith(own_.model(), twin_.model()), comparableWith(twin_.model(), own_.model()));
        for (const DiffRow& row : diff.rows) {
            // A table speaks for its ranges.
            if (row.change == Change::Added && !(row.after->range && isReported(row.after->element, {})))
                report(row, {}, formatted("{} has no {}", twinName_, describeElement(own_.model(), *row.after)));
            else if (row.change == Change::Removed && !(row.before->range && isReported({}, row.before->element)))
                report(row, {},
                       formatted("this signature lacks the {} of {}", describeElement(twin_.model(), *row.before),
                                 twinName_));
            else if (row.change == Change::Changed)
                for (const Difference& difference : row.differences)
                    reportDifference(row, difference);
            if (const auto path = row.after ? row.after : row.before; path && !path->range)
                lastRoot_ = &row;
        }
    }

private:
    bool isReported(std::optional<size_t> ownTable, std::optional<size_t> twinTable) const {
        if (!lastRoot_)
            return false;
        return ownTable ? lastRoot_->change == Change::Added && lastRoot_->after->element == ownTable
                        : lastRoot_->change == Change::Removed && lastRoot_->before->element == twinTable;
    }

    /// A diff calls the flags of root descriptors by the name of those of ranges.
    static std::optional<Field> fieldIn(const FoundSignature& found, const std::optional<ElementPath>& path,
                                        std::optional<Field> field) {
        return path && field == Field::RangeFlags ? volatilityFieldOf(found.model().at(*path).kind) : field;
    }

    Diagnostic& report(const DiffRow& row, std::optional<Field> field, std::string message) {
        const std::optional<Field> ownField = fieldIn(own_, row.after, field);
        return own_.diagnostics.add(
            {Rule::TwinDrift,
             specOf(Rule::TwinDrift).severity,
             own_.placeOf(row.after, ownField),
             std::move(message),
             {{twin_.placeOf(row.before, fieldIn(twin_, row.before, field)), "the twin is here"}},
             row.after,
             ownField});
    }

    void reportDifference(const DiffRow& row, const Difference& difference) {
        Diagnostic& drift = report(row, difference.field,
                                   formatted("{}{}{} here, but {} in {}",
                                             row.after ? describeElement(own_.model(), *row.after) + ": " : "",
                                             difference.field == Field::RootFlags ? "" : difference.property + ' ',
                                             difference.after, difference.before, twinName_));
        // Offsets and volatility may follow from other things than the field.
        const std::optional<Field> field = difference.field;
        if (!row.after || !row.before || !field || field == Field::Offset || field == Field::RangeFlags ||
            !specOf(own_.model().at(*row.after).kind).has(*field) ||
            !specOf(twin_.model().at(*row.before).kind).has(*field))
            return;
        const step::SetFields copy{{{*row.after, *field, twin_.model().at(*row.before).get(*field)}}};
        drift.fixes = {{"match-twin", formatted("Use {}, as the twin does", difference.before), {{copy}, row.after}}};
    }

    FoundSignature& own_;
    const FoundSignature& twin_;
    std::string twinName_;
    /// The latest row that is no range's.
    const DiffRow* lastRoot_ = nullptr;
};

Result<Analysis> analyseTwin(const SignatureAddress& twin, const Options& given) {
    Options options;
    options.environment = given.environment;
    options.dialect = given.dialect;
    options.with = given.with;
    options.includes = given.includes;
    options.settings = given.settings;
    options.wantedMacro = twin.name;
    options.readShaders = false;
    options.sourceReading = SourceReading::Never;
    return analyseOpenOrSaved(twin.path, options);
}

void compare(Analysis& analysis, const SignatureAddress& own, const SignatureAddress& twin) {
    const auto giveUp = [&](const Place& place, const SignatureAddress& culprit, std::string_view reason) {
        analysis.diagnostics.add(Rule::TwinDrift, place,
                                 formatted("the twins in the project's settings cannot be compared: in {}, {}",
                                           fileNameOf(culprit.path), reason));
    };
    const Result<const FoundSignature*> found = analysis.choose(own.name);
    if (!found)
        return giveUp({analysis.input.file, {}}, own, found.error());
    const Place& place = (*found)->declarations.front().place;
    const Result<Analysis> other = analyseTwin(twin, analysis.options);
    if (!other)
        return giveUp(place, twin, other.error());
    analysis.includes.push_back(other->input.file);
    analysis.includes.insert(analysis.includes.end(), other->includes.begin(), other->includes.end());
    const Result<const FoundSignature*> counterpart = other->choose(twin.name);
    if (!counterpart || !(*counterpart)->wellFormed)
        return giveUp(place, twin, counterpart ? "the signature has errors" : counterpart.error());
    if ((*found)->wellFormed)
        DriftReporter(analysis.signatures[analysis.indexOf(**found)], **counterpart).run();
}

} // namespace

void addTwinDrift(Analysis& analysis) {
    const Options& options = analysis.options;
    if (options.twins.empty() || options.switchedOff[static_cast<size_t>(Rule::TwinDrift)])
        return;
    for (const auto& [first, second] : options.twins) {
        if (isSameFile(first.path, analysis.input.file->path()))
            compare(analysis, first, second);
        else if (isSameFile(second.path, analysis.input.file->path()))
            compare(analysis, second, first);
    }
    size_t nextId = 1;
    analysis.diagnostics.identify(nextId, std::nullopt);
    for (FoundSignature& found : analysis.signatures)
        found.diagnostics.identify(nextId, analysis.indexOf(found));
}

} // namespace rootsig
