#include "widgets/shaders/fit_model.h"

#include "core/base/format.h"
#include "core/model/describe.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace rootsig::ui {
namespace {

QString verdictOf(Rule rule) {
    switch (rule) {
    case Rule::UnboundResource: return QObject::tr("not bound");
    case Rule::PartlyBound: return QObject::tr("partly bound");
    case Rule::WrongVisibility: return QObject::tr("not visible");
    case Rule::DeniedShader: return QObject::tr("denied");
    case Rule::ConstantsOverread:
    case Rule::ConstantsSize: return QObject::tr("too small");
    case Rule::ConstantsIndexed: return QObject::tr("indexed");
    case Rule::UnallocatedResource: return QObject::tr("no register");
    case Rule::ComparisonSampler: return QObject::tr("does not compare");
    case Rule::RootDescriptorKind:
    case Rule::RootDescriptorDimensions: return QObject::tr("needs a table");
    default: return qt(specOf(rule).id);
    }
}

bool hasSharedStage(const FitMatrix& matrix) {
    return std::ranges::any_of(matrix.shaders, [](const auto& shaders) { return shaders.size() > 1; });
}

} // namespace

QString shortNameOf(const Signature& signature, const std::vector<size_t>& indices, const ElementPath& path) {
    const ElementKind kind = signature.at(path.root()).kind;
    const QString noun = kind == ElementKind::Table ? QObject::tr("table") : qt(nounFor(kind));
    return isParameter(kind) ? QString("#%1 %2").arg(indices[path.element]).arg(noun) : noun;
}

const Fit& FitModel::fit() const {
    static const Fit none;
    return found_ ? *found_->fit : none;
}

void FitModel::setSignature(SnapshotPtr snapshot, const FoundSignature* found) {
    FitMatrix matrix = found ? matrixOf(found->model(), *found->fit) : FitMatrix();
    // With the same shape the view keeps its place.
    const bool reshapes = !found || found->fit->stages != fit().stages ||
                          found->fit->rows.size() != fit().rows.size() || hasSharedStage(matrix) != listsUsers();
    if (reshapes)
        beginResetModel();
    snapshot_ = std::move(snapshot);
    found_ = found;
    matrix_ = std::move(matrix);
    parameterIndices_ = found ? parameterIndices(found->model()) : std::vector<size_t>{};
    if (reshapes)
        endResetModel();
    else
        announceAll();
}

void FitModel::setSelection(const std::optional<ElementPath>& path) {
    if (std::exchange(selection_, path) != path)
        announceAll();
}

void FitModel::announceAll() {
    if (rowCount() == 0)
        return;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
}

const MatrixRow& FitModel::rowAt(const QModelIndex& index) const {
    return matrix_.rows[static_cast<size_t>(index.row())];
}

std::optional<size_t> FitModel::stageAt(int column) const {
    const auto stage = static_cast<size_t>(column - FirstStageColumn);
    return column >= FirstStageColumn && stage < fit().stages.size() ? std::optional(stage) : std::nullopt;
}

bool FitModel::listsUsers() const {
    return hasSharedStage(matrix_);
}

const Feed* FitModel::feedAt(const QModelIndex& index) const {
    if (!index.isValid())
        return nullptr;
    const std::vector<Feed>& feeds = rowAt(index).row->feeds;
    const std::optional<size_t> stage = stageAt(index.column());
    return stage ? &feeds[*stage] : &*std::ranges::max_element(feeds, {}, &Feed::state);
}

const Diagnostic* FitModel::problemAt(const QModelIndex& index) const {
    const Feed* feed = feedAt(index);
    if (!feed || !feed->finding)
        return nullptr;
    const Diagnostics& problems = found_->diagnostics;
    const auto problem = std::ranges::find(problems, feed->finding, &Diagnostic::finding);
    return problem == problems.end() ? nullptr : &*problem;
}

bool FitModel::isSelected(const Feed& feed) const {
    return selection_ && feed.element && (feed.element == selection_ || feed.element->root() == selection_);
}

QModelIndex FitModel::firstSelected() const {
    for (int row = 0; row < rowCount(); ++row)
        for (int column = FirstStageColumn; stageAt(column); ++column)
            if (isSelected(*feedAt(index(row, column))))
                return index(row, column);
    return {};
}

Severity FitModel::severityOf(const Feed& feed) const {
    return fit().findings[*feed.finding].severity();
}

const Resource& FitModel::resourceAt(const QModelIndex& index) const {
    return rowAt(index).row->resource;
}

bool FitModel::isUncertain(const QModelIndex& index) const {
    const Resource& resource = resourceAt(index);
    const auto isItForCertain = [&](const Resource& each) {
        return each.certain && each.name == resource.name && each.first == resource.first &&
               each.space == resource.space;
    };
    return !resource.certain && std::ranges::none_of(fit().shaders, [&](const ShaderPtr& shader) {
        return std::ranges::any_of(shader->resources, isItForCertain);
    });
}

QString FitModel::explain(const QModelIndex& index) const {
    const bool needsCaveat = feedAt(index)->state == FeedState::Fed && isUncertain(index);
    const QString feeding = explainFeed(index) + (needsCaveat ? tr(", if the compiler keeps it there") : QString());
    const std::optional<size_t> stage = stageAt(index.column());
    const std::vector<const Shader*> users = stage ? rowAt(index).cells[*stage].users : rowAt(index).users();
    constexpr size_t mostNamed = 6;
    return users.empty() || fit().shaders.size() == 1
               ? feeding
               : tr("%1. Used by %2").arg(feeding, qt(describeFiles(users, mostNamed)));
}

QString FitModel::explainFeed(const QModelIndex& index) const {
    const Feed& feed = *feedAt(index);
    const QString variable = qt(describeResource(resourceAt(index)));
    switch (feed.state) {
    case FeedState::Unused: return tr("This stage does not use %1").arg(variable);
    case FeedState::FedByLibrary: return capitalized(variable) + ": " + qt(feed.note);
    case FeedState::Unknown:
        return tr("Whether %1 is bound as it should be depends on an unknown value of the %2")
            .arg(variable, qt(describeElement(found_->model(), *feed.element)));
    case FeedState::Broken: return capitalized(qt(feed.note));
    case FeedState::Fed: break;
    }
    const Signature& signature = found_->model();
    const QString feeder = shortNameOf(signature, parameterIndices_, *feed.element);
    return tr("%1 comes from %2")
        .arg(capitalized(variable),
             feed.element->range ? feeder + ", " + qt(describeElement(signature, *feed.element)) : feeder);
}

QString FitModel::textAt(const QModelIndex& index) const {
    const Resource& resource = resourceAt(index);
    if (index.column() == RegisterColumn)
        return (resource.isAllocated() ? qt(describeRegisters(resource.binding())) : tr("none")) +
               (isUncertain(index) ? tr(" (not certain)") : QString());
    const std::optional<size_t> stage = stageAt(index.column());
    if (!stage)
        return qt(describeFiles(rowAt(index).users(), 2));
    const Feed& feed = *feedAt(index);
    switch (feed.state) {
    case FeedState::Unused: return "–";
    case FeedState::FedByLibrary: return isLocal(found_->model()) ? tr("global") : tr("local");
    case FeedState::Unknown: return tr("unknown");
    case FeedState::Broken: return verdictOf(fit().findings[*feed.finding].rule);
    case FeedState::Fed: break;
    }
    const std::string& slot = rowAt(index).cells[*stage].heapSlots;
    return shortNameOf(found_->model(), parameterIndices_, *feed.element) +
           (slot.empty() ? QString() : ", " + qt(slot));
}

int FitModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(fit().rows.size());
}

int FitModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() || fit().rows.empty()
               ? 0
               : FirstStageColumn + static_cast<int>(fit().stages.size()) + (listsUsers() ? 1 : 0);
}

QVariant FitModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole)
        return textAt(index);
    if (role == Qt::ToolTipRole)
        return tooltip({}, explain(index).toStdString());
    if (role == Qt::AccessibleDescriptionRole)
        return explain(index);
    const Feed& feed = *feedAt(index);
    const bool isBroken = feed.state == FeedState::Broken;
    if (!stageAt(index.column()))
        return {};
    if (role == Qt::DecorationRole && isBroken)
        return iconOf(severityOf(feed));
    if (role == Qt::BackgroundRole && isBroken)
        return tinted(colorOf(severityOf(feed)), 0.16F);
    if (role == Qt::BackgroundRole && isSelected(feed))
        return tinted(colorOf(Severity::Note), 0.2F);
    if (role == Qt::ForegroundRole && feed.state < FeedState::Fed)
        return mutedColor();
    if (role == Qt::FontRole && isSelected(feed)) {
        QFont font;
        font.setUnderline(true);
        return font;
    }
    return {};
}

QVariant FitModel::variableData(int row, int role) const {
    const QModelIndex first = index(row, RegisterColumn);
    const Resource& resource = resourceAt(first);
    if (role == Qt::DisplayRole)
        return resource.name.empty() ? '(' + qt(kindOf(resource)) + ')' : qt(resource.name);
    // The stage at fault may be scrolled out of sight.
    if (role == Qt::DecorationRole && feedAt(first)->state == FeedState::Broken)
        return iconOf(severityOf(*feedAt(first)));
    return role == Qt::ToolTipRole ? data(first, role) : QVariant();
}

QVariant FitModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical)
        return hasIndex(section, 0) ? variableData(section, role) : QVariant();
    if (!hasIndex(0, section) || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const std::optional<size_t> stage = stageAt(section);
    if (!stage)
        return section == RegisterColumn ? tr("Register") : tr("Used by");
    const std::vector<const Shader*>& shaders = matrix_.shaders[*stage];
    constexpr size_t mostNamed = 20;
    if (role == Qt::ToolTipRole)
        return tooltip({}, describeFiles(shaders, mostNamed));
    return tr("%1: %2").arg(capitalized(qt(nameOf(fit().stages[*stage]))),
                            qt(shaders.size() == 1 ? describeFiles(shaders, 1) : counted(shaders.size(), "shader")));
}

} // namespace rootsig::ui
