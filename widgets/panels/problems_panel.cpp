#include "widgets/panels/problems_panel.h"

#include "core/base/files.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

#include <QHeaderView>

namespace rootsig::ui {
namespace {

enum Column : uint8_t { MessageColumn, PlaceColumn, RuleColumn, FixColumn };

QString placeIn(const Document& document, const Place& place) {
    // A project's shaders have their own copy of the file.
    const bool isHere =
        document.snapshot()->holds(place) || (!document.path().isEmpty() && qt(place.file->path()) == document.path());
    return isHere ? shortPlace(place).section(':', -2) : shortPlace(place);
}

} // namespace

std::vector<Diagnostic> problemsOf(const Document& document) {
    std::vector<Diagnostic> problems;
    if (const std::optional<Origin>& origin = document.origin())
        // Broken rules show in the text as well; damage shows only here.
        for (const Diagnostic& problem : origin->analysis->problems())
            if (!problem.element)
                problems.push_back(problem);
    problems.insert(problems.end(), document.snapshot()->problems.begin(), document.snapshot()->problems.end());
    return problems;
}

QString shortPlace(const Place& place) {
    return qt(describe(place).substr(folderOf(place.file->path()).size()));
}

ProblemsPanel::ProblemsPanel(Workspace& workspace)
    : Panel(workspace), list_(new ListView({tr("Problem"), tr("Place"), tr("Rule"), {}}, MessageColumn)) {
    nameControl(list_, "problems", tr("Problems"));
    list_->setRootIsDecorated(false);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    list_->wrapColumn();
    columnIn(this)->addWidget(list_);
    setFocusProxy(list_);
    // Queued, since going there may open another file and so rebuild this list.
    const auto goLater = [this] {
        QMetaObject::invokeMethod(this, [this] { goTo(list_->currentItem()); }, Qt::QueuedConnection);
    };
    connect(list_, &QTreeWidget::itemClicked, this, [this, goLater](const QTreeWidgetItem* item, int column) {
        if (column != FixColumn || item->text(FixColumn).isEmpty())
            return goLater();
        QMetaObject::invokeMethod(
            this, [this, problem = problemOf(item)] { emit menuRequested(problem, QCursor::pos()); },
            Qt::QueuedConnection);
    });
    connect(list_, &QTreeWidget::itemActivated, this, goLater);
    connect(list_, &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
        if (const QTreeWidgetItem* item = list_->currentItem())
            emit menuRequested(Diagnostic(problemOf(item)), list_->viewport()->mapToGlobal(position));
    });
}

const Diagnostic& ProblemsPanel::problemOf(const QTreeWidgetItem* item) const {
    return problems_[item->data(MessageColumn, Qt::UserRole).toUInt()];
}

const Diagnostic* ProblemsPanel::selectedProblem() const {
    return list_->selectedItems().isEmpty() ? nullptr : &problemOf(list_->selectedItems().front());
}

void ProblemsPanel::goTo(QTreeWidgetItem* item) {
    if (!item)
        return;
    const Diagnostic problem = problemOf(item);
    workspace().reveal(item->parent() ? problem.related[item->parent()->indexOfChild(item)].place : problem.place);
}

void ProblemsPanel::step(bool backwards) {
    if (workspace().active())
        workspace().active()->flush();
    refresh();
    const int count = list_->topLevelItemCount();
    if (count == 0)
        return;
    const int current = list_->currentItem() ? list_->currentItem()->data(MessageColumn, Qt::UserRole).toInt()
                                             : -static_cast<int>(!backwards);
    list_->setCurrentItem(list_->topLevelItem((current + (backwards ? count - 1 : 1)) % count));
    goTo(list_->currentItem());
}

void ProblemsPanel::resizeEvent(QResizeEvent* /*event*/) {
    fitColumns();
}

/// The message comes first. The rule is still in the problem's menu.
void ProblemsPanel::fitColumns() {
    list_->showColumn(RuleColumn);
    list_->fitColumns();
    const int others = list_->header()->length() - list_->columnWidth(MessageColumn);
    list_->setColumnHidden(RuleColumn, width() - others < 45 * fontMetrics().averageCharWidth());
}

void ProblemsPanel::refresh() {
    const Document* document = workspace().active();
    problems_ = document ? problemsOf(*document) : std::vector<Diagnostic>{};
    list_->setPlaceholder(document ? tr("No problems") : QString());
    QStringList keys{palette().link().color().name()};
    for (const Diagnostic& problem : problems_) {
        keys << placeIn(*document, problem.place) + qt(problem.message);
        for (const RelatedPlace& related : problem.related)
            keys << placeIn(*document, related.place) + qt(related.message);
    }
    if (std::exchange(shown_, keys) == keys)
        return;

    QList<QTreeWidgetItem*> items;
    for (const Diagnostic& problem : problems_) {
        const RuleSpec& rule = specOf(problem.rule);
        auto* item = new QTreeWidgetItem({qt(problem.message), placeIn(*document, problem.place), qt(rule.id)});
        item->setIcon(MessageColumn, iconOf(problem.severity));
        item->setData(MessageColumn, Qt::AccessibleDescriptionRole, qt(nameOf(problem.severity)));
        const bool isUnsettled = problem.rule == Rule::RunTimeValue || problem.rule == Rule::UnsetField;
        if ((problem.element && !isUnsettled) || !problem.fixes.empty() || problem.isMisfit ||
            problem.rule == Rule::UncertainBranch || problem.rule == Rule::MissingInclude)
            item->setText(FixColumn, tr("Fix…"));
        item->setForeground(FixColumn, palette().link());
        item->setToolTip(RuleColumn, tooltip(rule.summary, rule.explanation));
        item->setData(MessageColumn, Qt::UserRole, items.size());
        for (const RelatedPlace& related : problem.related)
            (new QTreeWidgetItem(item, {"↳ " + qt(related.message), placeIn(*document, related.place)}))
                ->setData(MessageColumn, Qt::UserRole, items.size());
        items << item;
    }
    list_->clear();
    list_->addTopLevelItems(items);
    list_->expandAll();
    fitColumns();
}

} // namespace rootsig::ui
