#include "widgets/compare/diff_page.h"

#include "core/base/format.h"
#include "core/diff/diff_report.h"
#include "core/model/describe.h"
#include "core/model/element_variables.h"
#include "core/model/unknowns.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/task.h"
#include "widgets/common/theme.h"
#include "widgets/compare/diff_side.h"

#include <QComboBox>
#include <QEvent>
#include <QFileInfo>
#include <QSplitter>
#include <QTabBar>

namespace rootsig::ui {
namespace {

enum Column : uint8_t { OldColumn, NewColumn, ChangeColumn };

QString cellFor(const Signature& signature, const std::vector<size_t>& indices, const Remarks& remarks,
                const ElementVariables& variables, const std::optional<ElementPath>& path) {
    if (!path)
        return {};
    const std::string prefix = isParameter(signature.at(*path).kind) ? formatted("#{}  ", indices[path->element])
                                                                     : std::string(path->range ? 8 : 0, ' ');
    constexpr qsizetype longest = 32;
    QString remark = qt(variables.labelAt(*path, qt(remarkAt(remarks, *path)).simplified().left(20).toStdString()));
    if (remark.size() > longest)
        remark = remark.left(longest - 1) + "…";
    return qt(prefix + describeElement(signature, *path)) + (remark.isEmpty() ? "" : " (" + remark + ')');
}

QString nameBeside(const Document& document, const QString& path) {
    if (path == document.path())
        return QObject::tr("as saved");
    return QFileInfo(path).fileName() == document.title() ? path.section('/', -2) : QFileInfo(path).fileName();
}

QString changeOf(const DiffRow& row) {
    QStringList parts;
    if (row.change == Change::Added)
        parts << QObject::tr("added");
    if (row.change == Change::Removed)
        parts << QObject::tr("removed");
    if (row.change == Change::Unknown)
        parts << QObject::tr("unknown");
    for (const Difference& difference : row.differences)
        parts << qt(describeDifference(difference)).replace("->", "→");
    return (row.breaksCallers ? QObject::tr("Breaks callers: ") : QString()) + parts.join("; ");
}

QString summaryOf(const Diff& diff, const Signature& before, const Signature& after) {
    if (diff.isEqual())
        return QObject::tr("The two mean the same.");
    if (!diff.differs())
        return QObject::tr("What is known is the same, but the unknown values may differ.");
    return qt(formatted("{}, of which {} will break calling code. Size: {}{} → {}{} DWORDs.",
                        counted(static_cast<uint64_t>(std::ranges::count_if(diff.rows, &DiffRow::differs)), "change"),
                        std::ranges::count(diff.rows, true, &DiffRow::breaksCallers),
                        costQualifier(isCostKnown(before)), dwordCost(before), costQualifier(isCostKnown(after)),
                        dwordCost(after)));
}

} // namespace

DiffPage::DiffPage(Workspace& workspace, Document& document, Analysis old)
    : document_(&document), old_(std::move(old)), oldSignatures_(new QComboBox), newSignatures_(new QComboBox),
      summary_(plainLabel()), list_(new ListView({tr("Old: %1").arg(nameBeside(document, qt(old_.input.file->path()))),
                                                  tr("New: the editor's text"), tr("Change")},
                                                 ChangeColumn)),
      oldSide_(new DiffSide("old", list_->headerItem()->text(OldColumn))),
      newSide_(new DiffSide("new", list_->headerItem()->text(NewColumn))) {
    setTask(*this, Task::Comparison);
    for (const FoundSignature& found : old_.signatures)
        oldSignatures_->addItem(qt(found.name()));
    if (document.signature())
        oldSignatures_->setCurrentText(qt(document.signature()->name()));
    nameControl(oldSignatures_, "old signature", tr("Old signature"));
    oldSignatures_->setToolTip(tr("The signature of the old file"));
    nameControl(newSignatures_, "new signature", tr("New signature"));
    newSignatures_->setToolTip(tr("The signature of the editor's text"));
    newSignatures_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    summary_->setObjectName("diff summary");
    summary_->setWordWrap(true);
    list_->setObjectName("diff");
    list_->setRootIsDecorated(false);
    list_->wrapColumn();
    auto* parts = new QSplitter(Qt::Vertical);
    parts->addWidget(list_);
    parts->addWidget(makeSides());
    parts->setChildrenCollapsible(false);
    parts->setSizes({3600, 6400});
    putBarOver(this, rowOf({oldSignatures_, newSignatures_, summary_}, 8), summary_, parts);
    oldSignatures_->setVisible(old_.signatures.size() > 1);
    setFocusProxy(list_);
    connect(oldSignatures_, &QComboBox::activated, this, &DiffPage::compare);
    connect(newSignatures_, &QComboBox::activated, this, [this](int index) {
        if (document_)
            document_->chooseSignature(static_cast<size_t>(index));
        compare();
    });
    connect(&workspace, &Workspace::aboutToRemove, this, [this](const Document* closed) {
        if (closed != document_)
            return;
        document_ = nullptr;
        compare();
    });
    connect(list_, &QTreeWidget::currentItemChanged, this, &DiffPage::showRow);
    connect(oldSide_, &DiffSide::picked, this, [this](const auto& path) { pickRow(&DiffRow::before, path); });
    connect(newSide_, &DiffSide::picked, this, [this](const auto& path) { pickRow(&DiffRow::after, path); });
    connect(list_, &QTreeWidget::itemActivated, this, [this, &workspace](QTreeWidgetItem* item) {
        if (!document_)
            return;
        workspace.activate(document_);
        document_->select(rows_[static_cast<size_t>(list_->indexOfTopLevelItem(item))].after);
    });
}

QWidget* DiffPage::makeSides() {
    auto* pair = new QSplitter;
    pair->addWidget(oldSide_);
    pair->addWidget(newSide_);
    pair->setChildrenCollapsible(false);
    pair->setSizes({5000, 5000});
    auto* views = new QTabBar;
    nameControl(views, "diff views", tr("View of both signatures"));
    views->setShape(QTabBar::RoundedSouth);
    views->setDrawBase(false);
    for (const QString& title : {tr("Layout"), tr("Registers"), tr("Structure")})
        views->addTab(title);
    connect(views, &QTabBar::currentChanged, this, [this](int index) {
        for (DiffSide* side : {oldSide_, newSide_})
            side->setView(static_cast<DiffSide::View>(index));
    });
    QLabel* hint = elidingLabel(tr("Double-click a row above to go to its text"));
    hint->setForegroundRole(QPalette::PlaceholderText);
    hint->setContentsMargins(0, 0, 8, 0);
    auto* sides = new QWidget;
    QVBoxLayout* column = columnIn(sides);
    column->addWidget(pair, 1);
    column->addLayout(rowOf({views, nullptr, hint}, 0));
    return sides;
}

void DiffPage::showRow() {
    const int index = list_->indexOfTopLevelItem(list_->currentItem());
    const DiffRow row = index < 0 ? DiffRow() : rows_[static_cast<size_t>(index)];
    oldSide_->showElement(row.before);
    newSide_->showElement(row.after);
}

void DiffPage::pickRow(std::optional<ElementPath> DiffRow::* side, const std::optional<ElementPath>& path) {
    const auto row = path ? std::ranges::find(rows_, path, side) : rows_.end();
    list_->setCurrentItem(list_->topLevelItem(static_cast<int>(row - rows_.begin())));
}

void DiffPage::addRow(const DiffRow& row, const QString& before, const QString& after) {
    auto* item = new QTreeWidgetItem(list_, {before, after, changeOf(row)});
    if (row.breaksCallers)
        item->setIcon(ChangeColumn, iconOf(Severity::Warning));
    const QColor changed = tinted(colorOf(Severity::Warning), 0.16F);
    if (row.change == Change::Changed || row.change == Change::Removed)
        item->setBackground(OldColumn,
                            row.change == Change::Changed ? changed : tinted(colorOf(Severity::Error), 0.16F));
    if (row.change == Change::Changed || row.change == Change::Added)
        item->setBackground(NewColumn, row.change == Change::Changed ? changed : tinted(successColor(), 0.2F));
}

void DiffPage::listNewSignatures() {
    newSignatures_->clear();
    if (document_) {
        for (const FoundSignature& found : document_->snapshot()->analysis.signatures)
            newSignatures_->addItem(qt(found.name()));
        newSignatures_->setCurrentIndex(static_cast<int>(document_->signatureIndex()));
    }
    newSignatures_->setVisible(newSignatures_->count() > 1);
}

void DiffPage::compare() {
    list_->clear();
    rows_.clear();
    if (document_)
        document_->flush();
    listNewSignatures();
    const FoundSignature* now = document_ ? document_->signature() : nullptr;
    const FoundSignature& old = old_.signatures[static_cast<size_t>(oldSignatures_->currentIndex())];
    const Remarks oldRemarks = old.remarks();
    const Remarks newRemarks = now ? document_->remarks() : Remarks();
    const std::vector<Variable> variables = now ? document_->variables() : std::vector<Variable>();
    // A signature in a file of its own was there for the same shaders.
    const std::vector<Variable> earlier = old.fit ? variablesOf(old.fit) : variables;
    oldSide_->setSignature(&old, oldRemarks, earlier);
    newSide_->setSignature(now, newRemarks, variables);
    snapshot_ = now ? document_->snapshot() : nullptr;
    if (!now || !now->wellFormed || !old.wellFormed || old_.diagnostics.hasErrors()) {
        summary_->setText(now ? tr("One side cannot be read whole, so there is nothing to compare yet.")
                              : tr("The document is closed, or has no signature."));
        return;
    }
    const Diff diff = diffSignatures(old.model(), now->model());
    rows_ = diff.rows;
    const std::vector<size_t> oldIndices = parameterIndices(old.model());
    const std::vector<size_t> newIndices = parameterIndices(now->model());
    const ElementVariables oldVariables(old.model(), earlier);
    const ElementVariables newVariables(now->model(), variables);
    for (const DiffRow& row : rows_)
        addRow(row, cellFor(old.model(), oldIndices, oldRemarks, oldVariables, row.before),
               cellFor(now->model(), newIndices, newRemarks, newVariables, row.after));
    list_->fitColumns();
    const auto firstChange = std::ranges::find_if(rows_, &DiffRow::differs);
    list_->setCurrentItem(list_->topLevelItem(static_cast<int>(firstChange - rows_.begin())));
    summary_->setText(summaryOf(diff, old.model(), now->model()));
}

void DiffPage::showEvent(QShowEvent* /*event*/) {
    compare();
}

void DiffPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && isVisible())
        compare();
}

} // namespace rootsig::ui
