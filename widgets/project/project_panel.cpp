#include "widgets/project/project_panel.h"

#include "widgets/common/qt_text.h"

#include <QDir>
#include <QKeyEvent>
#include <QMenu>

namespace rootsig::ui {

ProjectPanel::ProjectPanel(Workspace& workspace)
    : Panel(workspace), scanner_(new ProjectScanner(workspace, *job_, this)),
      opener_(new ProjectOpener(workspace, this)) {
    setUpSearch();
    setUpList();
    QFont bold = title_->font();
    bold.setBold(true);
    title_->setFont(bold);
    summary_->setObjectName("project summary");
    summary_->setWordWrap(true);
    summary_->setMargin(4);
    job_->layout()->setContentsMargins(4, 2, 4, 2);
    QToolButton* again = toolButton(tr("Scan Again"), this, [this] { scanner_->scanAfresh(); });
    again->setToolTip(tr("Read every file again, whether or not it seems to have changed"));
    QHBoxLayout* bar = rowOf({title_, again, toolButton(tr("Close Project"), this, [this] { emit closeRequested(); })});
    bar->setStretchFactor(title_, 1);
    QHBoxLayout* searchRow = rowOf({search_});
    searchRow->setContentsMargins(4, 0, 4, 4);
    QVBoxLayout* bars = columnIn(top_);
    bars->addLayout(bar);
    bars->addLayout(searchRow);
    QVBoxLayout* column = columnIn(this);
    column->addWidget(top_);
    column->addWidget(list_, 3);
    column->addWidget(breakage_);
    column->addWidget(summary_);
    column->addWidget(job_);
    setFocusProxy(list_);
    connect(scanner_, &ProjectScanner::scanned, this, &ProjectPanel::showProject);
    connect(scanner_, &ProjectScanner::failed, this, [this](const QString& reason) {
        trouble_ = capitalized(reason) + '.';
        showProject({});
    });
    connect(breakage_, &BreakageList::verdictReached, this,
            [this, column](const QString& verdict) { column->setStretchFactor(breakage_, verdict.isEmpty() ? 0 : 2); });
    connect(breakage_, &BreakageList::placeChosen, opener_,
            qOverload<const Place&, const Selection&>(&ProjectOpener::show));
    open({});
}

void ProjectPanel::setUpSearch() {
    nameControl(search_, "project search", tr("Search the project"));
    search_->setPlaceholderText(tr("Search by name, variable, register or stage"));
    search_->setToolTip(tr("<p>Rows with all of the words: part of a name, file or variable; a register such as "
                           "<b>t3</b> or <b>t3 space1</b>; a stage such as <b>pixel</b>; <b>error</b>, <b>warning</b> "
                           "or <b>copies</b></p>"));
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
        model_->setQuery(text);
        showSummary();
    });
}

void ProjectPanel::setUpList() {
    constexpr int restMs = 80;
    nameControl(list_, "project", tr("The project's signatures and shaders"));
    list_->installEventFilter(this);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    rest_.setSingleShot(true);
    rest_.setInterval(restMs);
    connect(list_, &ProjectList::moved, &rest_, qOverload<>(&QTimer::start));
    connect(&rest_, &QTimer::timeout, this, [this] {
        // Once the user has turned to something else, the tab in front is theirs.
        if (list_->hasFocus())
            showCurrent();
    });
    connect(list_, &QTreeView::clicked, this, &ProjectPanel::showCurrent);
    connect(list_, &QTreeView::activated, this, &ProjectPanel::enter);
    connect(list_, &QWidget::customContextMenuRequested, this, &ProjectPanel::showMenu);
}

/// Ctrl+F or typing in the list searches, and Down or Enter leads back.
bool ProjectPanel::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride) {
        if (key->matches(QKeySequence::Find))
            key->accept();
        return key->matches(QKeySequence::Find);
    }
    const bool isTyping = watched == list_ && !key->text().isEmpty() && key->text().front().isLetterOrNumber() &&
                          !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    if (isTyping || key->matches(QKeySequence::Find)) {
        search_->setFocus();
        search_->selectAll();
        if (isTyping)
            search_->insert(key->text());
    } else if (key->key() == Qt::Key_Escape && !search_->text().isEmpty()) {
        search_->clear();
    } else if (watched == search_ && QList<int>{Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter}.contains(key->key())) {
        list_->selectFirst();
        list_->setFocus();
        rest_.start();
    } else {
        return false;
    }
    return true;
}

void ProjectPanel::open(const QString& path) {
    root_ = path.isEmpty() ? path : QDir(path).absolutePath();
    trouble_.clear();
    list_->forget();
    showProject({});
    search_->clear();
    showsFirstRow_ = true;
    top_->setVisible(!root_.isEmpty());
    title_->setText(QFileInfo(root_).fileName());
    title_->setToolTip(tooltip({}, root_.toStdString()));
    scanner_->open(root_);
}

void ProjectPanel::showProject(const ProjectPtr& project) {
    model_->setProject(project);
    opener_->follow(project.get());
    breakage_->showBreakage(project ? project->breakage : std::nullopt);
    showSummary();
    if (project && std::exchange(showsFirstRow_, false) && mayTakeTheFront()) {
        list_->selectFirst();
        showCurrent();
    }
}

/// Beside the list, a file from elsewhere would seem to be one of its rows.
bool ProjectPanel::mayTakeTheFront() const {
    const Document* document = workspace().active();
    if (!document)
        return true;
    const QString path = document->origin() ? document->origin()->path : document->path();
    return list_->hasFocus() && !path.startsWith(root_ + '/') && !path.startsWith(root_ + '(');
}

void ProjectPanel::showSummary() {
    const ProjectPtr& project = model_->project();
    summary_->setVisible(project != nullptr);
    if (!project) {
        list_->setPlaceholder(root_.isEmpty() ? tr("Open a folder, or a file with many compiled shaders in it, to list "
                                                   "its signatures, their shaders and their problems.")
                              : trouble_.isEmpty() ? tr("The list appears when the scan has ended.")
                                                   : trouble_);
        return;
    }
    list_->setPlaceholder(project->rows.groups.empty() ? tr("There is no root signature and no shader in here.")
                                                       : tr("Nothing matches the search."));
    summary_->setText(qt(model_->query().isEmpty() ? describe(project->rows) : describe(model_->groups())));
}

bool ProjectPanel::showCurrent() {
    rest_.stop();
    const QModelIndex index = list_->currentIndex();
    if (!index.isValid())
        return false;
    const ProjectPtr project = model_->project();
    const QPointer<QWidget> focus = window()->focusWidget();
    const bool isShown = opener_->show(*project, *model_->groupAt(index).group, model_->rowAt(index));
    if (focus && isAncestorOf(focus))
        focus->setFocus();
    if (isShown)
        emit shown();
    return isShown;
}

void ProjectPanel::enter() {
    if (showCurrent()) {
        opener_->keep();
        emit entered();
    } else {
        list_->setExpanded(list_->currentIndex(), !list_->isExpanded(list_->currentIndex()));
    }
}

void ProjectPanel::showMenu(const QPoint& position) {
    if (!list_->currentIndex().isValid())
        return;
    rest_.stop();
    // The list may change while the menu is open.
    const ProjectPtr project = model_->project();
    const ProjectRow& row = model_->rowAt(list_->currentIndex());
    QMenu menu;
    if (row.file)
        menu.addAction(tr("&Open"), this, &ProjectPanel::enter);
    if (row.copies > 1)
        menu.addAction(tr("List Its &Copies"), this, [this, &row] { search_->setText('=' + qt(row.shortId())); });
    menu.addSeparator();
    for (int column = 0; column < model_->columnCount(); ++column)
        menu.addAction(tr("Sort by %1").arg(model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()),
                       this, [this, column] {
                           list_->sortByColumn(column, holdsCounts(static_cast<ProjectColumn>(column))
                                                           ? Qt::DescendingOrder
                                                           : Qt::AscendingOrder);
                       });
    menu.addAction(tr("Sort by Problems"), this, [this] { list_->sortByColumn(-1, Qt::AscendingOrder); });
    menu.exec(list_->viewport()->mapToGlobal(position));
}

} // namespace rootsig::ui
