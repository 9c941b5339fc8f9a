#include "widgets/shaders/shaders_panel.h"

#include "core/analysis/shader_folder.h"
#include "core/base/format.h"
#include "core/binary/pack.h"
#include "core/output/inspect.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

#include <QDragEnterEvent>
#include <QHeaderView>
#include <QMimeData>
#include <QScrollBar>
#include <QShortcut>

namespace rootsig::ui {

namespace {

enum Text : uint8_t { TitleText, StateText, ProblemText, PathText };

/// Of "file.hlsl(entry)". The container of a pack opens under its own name.
QString fileOfShader(const QString& name) {
    return qt(splitShaderName(name.toStdString()).path);
}

QString stateOf(const Document& document, const Attachment& attachment) {
    const std::vector<ShaderPtr> shaders = attachment.shaders();
    if (!attachment.files)
        return ShadersPanel::tr("not read");
    if (shaders.empty())
        return QFileInfo::exists(qt(fileBehind(fileOfShader(attachment.path).toStdString())))
                   ? ShadersPanel::tr("no shader")
                   : ShadersPanel::tr("missing");
    if (document.signature() && !document.snapshot()->analysis.isHeldAgainst(*document.signature(), attachment.given()))
        return ShadersPanel::tr("for %1").arg(attachment.signature);
    return qt(shaders.size() == 1 ? describeProgram(*shaders.front()) : counted(shaders.size(), "shader"));
}

QString verdictOf(const FoundSignature* found) {
    if (!found || !found->wellFormed)
        return {};
    const auto countOf = [&](const auto& isOne) {
        return static_cast<uint64_t>(std::ranges::count_if(found->fit->findings, isOne));
    };
    const uint64_t errors = countOf([](const Finding& finding) { return finding.severity() == Severity::Error; });
    const uint64_t doubts = countOf(&Finding::isUncertain);
    const uint64_t stale = countOf([](const Finding& finding) { return finding.rule == Rule::StaleShader; });
    QStringList parts;
    if (errors != 0)
        parts << ShadersPanel::tr("Does not fit: %1").arg(qt(counted(errors, "error")));
    else if (doubts != 0)
        parts << ShadersPanel::tr("May not fit: %1").arg(qt(counted(doubts, "warning")));
    if (stale != 0)
        parts << ShadersPanel::tr("Stale: %1 to compile again").arg(qt(counted(stale, "shader")));
    return parts.isEmpty() ? ShadersPanel::tr("Fits %1").arg(qt(counted(found->fit->shaders.size(), "shader")))
                           : parts.join(". ");
}

QString placeholderFor(const Document* document) {
    if (!document)
        return {};
    const FoundSignature* found = document->fit() ? document->signature() : nullptr;
    if (!found && !document->attachments().empty())
        return ShadersPanel::tr("No shader has been read for this signature. Files lists what is attached.");
    if (!document->signature() && !document->snapshot()->analysis.entryPoints.empty())
        return ShadersPanel::tr("This shader has no root signature to be checked against.");
    if (!found)
        return ShadersPanel::tr(
            "Attach shaders, compiled or as source, or drop files or a folder here, to see which root parameter "
            "feeds each of their variables.");
    return found->wellFormed ? ShadersPanel::tr("These shaders take no resource from this signature.")
                             : ShadersPanel::tr("The shaders are checked once the text can be read.");
}

QStringList localFilesOf(const QDropEvent& event) {
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    return paths;
}

} // namespace

ShadersPanel::ShadersPanel(Workspace& workspace)
    : Panel(workspace), loader_(new ShaderLoader(workspace, *job_, this)),
      list_(new ListView({tr("Attached"), tr("Holds"), tr("Problem")}, ProblemText)),
      matrix_(new WithPlaceholder<QTableView>), note_(plainLabel()),
      detach_(toolButton(tr("Detach"), this, [this] { detachSelected(); })),
      listToggle_(toolButton({}, this, [this] { toggleList(); })), bar_(rowOf({job_, detach_, listToggle_}, 3)) {
    setAcceptDrops(true);
    setUpList();
    setUpMatrix();
    bar_->setStretchFactor(job_, 1);
    note_->setObjectName("feed note");
    note_->setWordWrap(true);
    note_->setMargin(3);
    note_->hide();
    listToggle_->setObjectName("list toggle");
    listToggle_->setCheckable(true);
    listToggle_->setToolTip(tr("List the attached files in place of the matrix, to open or detach them"));
    QVBoxLayout* column = columnIn(this);
    column->addLayout(bar_);
    column->addWidget(matrix_, 1);
    column->addWidget(list_, 1);
    column->addWidget(note_);
    showListOrMatrix();
    connect(&workspace, &Workspace::activated, matrix_, &QTableView::clearSelection);
}

void ShadersPanel::showListOrMatrix() {
    const bool listing = listToggle_->isChecked();
    QWidget* shown = listing ? static_cast<QWidget*>(list_) : matrix_;
    const bool hadFocus = list_->hasFocus() || matrix_->hasFocus();
    list_->setVisible(listing);
    detach_->setVisible(listing);
    matrix_->setVisible(!listing);
    setFocusProxy(shown);
    if (hadFocus)
        shown->setFocus();
}

void ShadersPanel::toggleList() {
    matrix_->clearSelection();
    explainCurrent();
    showListOrMatrix();
}

void ShadersPanel::addButton(const QString& text, QAction* action) {
    QToolButton* button = toolButton(text, action, [action] { action->trigger(); });
    button->setToolTip(action->statusTip());
    button->setEnabled(action->isEnabled());
    connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    bar_->insertWidget(bar_->indexOf(detach_), button);
}

void ShadersPanel::setUpList() {
    nameControl(list_, "attached shaders", tr("Attached shaders"));
    list_->setRootIsDecorated(false);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    detach_->setToolTip(tr("Stop checking the shaders that are selected in the list"));
    detach_->setEnabled(false);
    new QShortcut(QKeySequence::Delete, list_, this, &ShadersPanel::detachSelected, Qt::WidgetShortcut);
    connect(list_, &QTreeWidget::itemSelectionChanged, this,
            [this] { detach_->setEnabled(!list_->selectedItems().isEmpty()); });
    // Queued, since opening the file rebuilds this list.
    connect(
        list_, &QTreeView::activated, this,
        [this](const QModelIndex& index) {
            emit openRequested(fileOfShader(listed_.value(index.row()).value(PathText)));
        },
        Qt::QueuedConnection);
}

void ShadersPanel::setUpMatrix() {
    nameControl(matrix_, "matrix", tr("What feeds each variable in each stage"));
    matrix_->setModel(model_);
    matrix_->setFrameShape(QFrame::NoFrame);
    matrix_->setWordWrap(false);
    matrix_->setTabKeyNavigation(false);
    matrix_->setSelectionMode(QAbstractItemView::SingleSelection);
    matrix_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    matrix_->setContextMenuPolicy(Qt::CustomContextMenu);
    matrix_->setCornerButtonEnabled(false);
    matrix_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    matrix_->verticalHeader()->setHighlightSections(false);
    matrix_->verticalHeader()->setTextElideMode(Qt::ElideMiddle);
    matrix_->verticalHeader()->setMaximumWidth(fontMetrics().averageCharWidth() * 28);
    matrix_->verticalHeader()->setMinimumSectionSize(0);
    matrix_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    matrix_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    matrix_->horizontalHeader()->setHighlightSections(false);
    matrix_->horizontalHeader()->setMaximumSectionSize(fontMetrics().averageCharWidth() * 40);
    matrix_->horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    connect(matrix_->verticalHeader(), &QHeaderView::sectionClicked, this,
            [this](int row) { matrix_->setCurrentIndex(model_->index(row, FitModel::RegisterColumn)); });
    connect(matrix_->verticalHeader(), &QHeaderView::sectionDoubleClicked, this,
            [this](int row) { emit matrix_->activated(model_->index(row, FitModel::RegisterColumn)); });
    connect(matrix_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty())
                    pick(selected.front().topLeft());
            });
    connect(matrix_, &QTableView::activated, this, [this](const QModelIndex& index) {
        const Feed* feed = model_->feedAt(index);
        if (feed && index.column() < FitModel::FirstStageColumn && model_->resourceAt(index).declaration.file)
            workspace().reveal(Place(model_->resourceAt(index).declaration));
        else if (feed && feed->state >= FeedState::Fed)
            workspace().reveal(workspace().signature()->placeOf(feed->element));
    });
    connect(matrix_, &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
        if (const Diagnostic* problem = model_->problemAt(matrix_->currentIndex()))
            emit menuRequested(Diagnostic(*problem), matrix_->viewport()->mapToGlobal(position));
    });
}

void ShadersPanel::pick(const QModelIndex& index) {
    workspace().active()->select(std::optional(model_->feedAt(index)->element));
    explainCurrent();
}

void ShadersPanel::explainCurrent() {
    const QModelIndex index = matrix_->selectionModel()->selectedIndexes().value(0);
    const bool needsWords = index.isValid() && (!model_->feedAt(index)->note.empty() || model_->isUncertain(index));
    note_->setText(needsWords ? model_->explain(index) : QString());
    note_->setVisible(needsWords);
    if (!needsWords)
        return;
    layout()->activate();
    matrix_->scrollTo(index);
}

void ShadersPanel::detachSelected() {
    QList<int> rows;
    for (const QModelIndex& index : list_->selectionModel()->selectedRows())
        rows << index.row();
    loader_->detach(rows);
}

void ShadersPanel::listAttachments() {
    QList<QStringList> rows;
    if (const Document* document = workspace().active())
        for (const Attachment& each : document->attachments())
            rows << QStringList{each.title(), stateOf(*document, each),
                                each.files ? capitalized(qt(each.files->problem)) : QString(), each.path};
    listToggle_->setText(tr("Files (%1)").arg(rows.size()));
    listToggle_->setVisible(!rows.isEmpty());
    if (rows.isEmpty() && listToggle_->isChecked()) {
        listToggle_->setChecked(false);
        showListOrMatrix();
    }
    if (std::exchange(listed_, rows) == rows)
        return;
    list_->clear();
    for (const QStringList& row : std::as_const(rows)) {
        auto* item = new QTreeWidgetItem(list_, row.first(PathText));
        item->setToolTip(ProblemText, tooltip({}, row[ProblemText].toStdString()));
        item->setSizeHint(ProblemText, {0, fontMetrics().height() + 4});
        item->setToolTip(TitleText, tooltip({}, row[PathText].toStdString()));
        if (!row[ProblemText].isEmpty())
            item->setIcon(TitleText, iconOf(Severity::Warning));
    }
    list_->fitColumns();
    for (const int column : {TitleText, StateText})
        list_->setColumnWidth(column, list_->columnWidth(column) + 16);
}

void ShadersPanel::refresh() {
    const Document* document = workspace().active();
    const FoundSignature* found = document && document->fit() ? document->signature() : nullptr;
    listAttachments();
    model_->setSignature(found ? document->snapshot() : nullptr, found);
    matrix_->setPlaceholder(placeholderFor(document));
    constexpr int air = 8;
    for (int column = 0; column < model_->columnCount(); ++column) {
        matrix_->resizeColumnToContents(column);
        matrix_->setColumnWidth(column, matrix_->columnWidth(column) + air);
    }
    QStringList summary{verdictOf(found)};
    // A verdict that leaves a file out must not pass for the whole truth.
    const auto faulty =
        std::ranges::count_if(listed_, [](const QStringList& row) { return !row[ProblemText].isEmpty(); });
    if (faulty != 0)
        summary << tr("Trouble with %1").arg(qt(counted(static_cast<uint64_t>(faulty), "file")));
    summary.removeAll(QString());
    job_->setSummary(summary.join(". "));
    listToggle_->setIcon(faulty == 0 ? QIcon() : iconOf(Severity::Warning));
    listToggle_->setToolButtonStyle(faulty == 0 ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    showSelection();
}

void ShadersPanel::showSelection() {
    const std::optional<ElementPath> selection = workspace().selection();
    model_->setSelection(selection);
    const Feed* picked = model_->feedAt(matrix_->selectionModel()->selectedIndexes().value(0));
    if (!picked || picked->element != selection) {
        matrix_->clearSelection();
        // Up and down only, so that the registers stay in sight.
        const int across = matrix_->horizontalScrollBar()->value();
        matrix_->scrollTo(model_->firstSelected());
        matrix_->horizontalScrollBar()->setValue(across);
    }
    explainCurrent();
}

void ShadersPanel::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(workspace().active() && !localFilesOf(*event).isEmpty());
}

void ShadersPanel::dropEvent(QDropEvent* event) {
    // A move would have the file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    loader_->attach(localFilesOf(*event));
}

} // namespace rootsig::ui
