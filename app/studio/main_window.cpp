#include "app/studio/main_window.h"

#include "app/studio/features.h"
#include "app/studio/saved_tabs.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/theme.h"
#include "widgets/document/examples.h"
#include "widgets/panels/output_panel.h"
#include "widgets/panels/preprocessor_panel.h"
#include "widgets/panels/problems_panel.h"
#include "widgets/panels/signature_pickers.h"
#include "widgets/panels/status_strip.h"
#include "widgets/structure/properties_panel.h"
#include "widgets/structure/structure_panel.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStandardPaths>
#include <QStatusBar>
#include <QTimer>
#include <QToolBar>

namespace rootsig::ui {
namespace {

constexpr const char* themeKey = "theme";

Theme storedTheme() {
    return static_cast<Theme>(std::clamp(QSettings().value(themeKey).toInt(), 0, 2));
}

} // namespace

void setUpApplication() {
    QApplication::setOrganizationName("rootsig-studio");
    QApplication::setApplicationName("rootsig-studio");
    QApplication::setApplicationDisplayName("RootSig Studio");
    QApplication::setApplicationVersion(ROOTSIG_VERSION);
    QApplication::setDesktopFileName("rootsig-studio");
    QApplication::setWindowIcon(QIcon(":/icons/rootsig-studio.png"));
    applyTheme(storedTheme());
}

MainWindow::MainWindow()
    : recovery_(workspace_, QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery") {
    setCentralWidget(tabs_);
    setAcceptDrops(true);
    constexpr QSize roomy(1600, 950);
    resize(roomy.boundedTo(screen()->availableSize() * 0.94));
    if (size() != roomy)
        setWindowState(Qt::WindowMaximized);
    followTasks(*this);
    addPanels();
    addProjects(*this);
    addMenus();
    addImprovements(*this);
    addShaderTools(*this);
    addCallingCode(*this);
    addLearning(*this);
    addDrawing(*this);
    fillViewMenu();
    addToolBar();
    addStatusBar();
    docks_.restoreLayout();

    connect(tabs_, &EditorTabs::titleChanged, this, [this] {
        const Document* document = workspace_.active();
        setWindowTitle(document ? captionOf(*document) + "[*]" : QString());
        setWindowModified(document && document->isModified());
    });
    connect(tabs_, &EditorTabs::pageAdded, this, [this](EditorPage* page) {
        page->editor().setContextMenuPolicy(Qt::CustomContextMenu);
        connect(&page->editor(), &QWidget::customContextMenuRequested, this,
                [this, page](const QPoint& position) { showTextMenu(*page, position); });
    });
    connect(&recovery_, &Recovery::failed, &workspace_, &Workspace::announced);
}

/// The widgets refer to the workspace, which as a member would otherwise go first.
MainWindow::~MainWindow() {
    workspace_.blockSignals(true);
    tabs_->blockSignals(true);
    docks_.blockSignals(true);
    QList<QWidget*> widgets = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    // The docks' tab bars and separators are the layout's, which uses them while the docks go.
    widgets.removeIf(
        [](const QWidget* widget) { return widget->inherits("QTabBar") || widget->objectName().startsWith("qt_"); });
    qDeleteAll(widgets);
}

void MainWindow::addPanels() {
    auto* structure = docks_.add(new StructurePanel(workspace_), "structure", tr("Structure"), Corner::UpperLeft);
    auto* properties = docks_.add(new PropertiesPanel(workspace_), "properties", tr("Properties"), Corner::LowerLeft);
    problems_ = docks_.add(new ProblemsPanel(workspace_), "problems", tr("Problems"), Corner::Bottom);
    docks_.add(new OutputPanel(workspace_), "output", tr("Output"), Corner::Bottom);
    auto* preprocessor =
        docks_.add(new PreprocessorPanel(workspace_), "preprocessor", tr("Preprocessor"), Corner::LowerLeft);

    QTreeView& tree = structure->view();
    connect(&tree, &QWidget::customContextMenuRequested, this, [this, &tree](const QPoint& position) {
        QMenu menu;
        emit elementMenuOpening(menu);
        edits_.fillElementMenu(menu);
        menu.exec(tree.viewport()->mapToGlobal(position));
    });
    connect(&tree, &QTreeView::activated, this, [this, properties] { docks_.raise(properties, true); });
    connect(problems_, &ProblemsPanel::menuRequested, this, &MainWindow::showProblemMenu);
    connect(this, &MainWindow::problemMenuOpening, this, [this, preprocessor](QMenu& menu, const Diagnostic& problem) {
        if (problem.rule == Rule::UncertainBranch || problem.rule == Rule::MissingInclude)
            menu.addAction(tr("Set the Profile, Defines and Include Folders"), this,
                           [this, preprocessor] { docks_.raise(preprocessor, true); });
    });
}

void MainWindow::addMenus() {
    for (const QString& title :
         {tr("&File"), tr("&Edit"), tr("&Insert"), tr("&Tools"), tr("&View"), tr("&Learn"), tr("&Help")})
        menus_.push_back(menuBar()->addMenu(title));
    files_.fillMenu(menu(Menu::File));
    edits_.fillEditMenu(menu(Menu::Edit));
    edits_.fillInsertMenu(menu(Menu::Insert));
}

void MainWindow::fillViewMenu() {
    QMenu* view = &menu(Menu::View);
    docks_.fillMenu(*view);
    addThemeMenu(*view->addMenu(tr("T&heme")));
    edits_.fillZoomMenu(*view->addMenu(tr("Text Si&ze")));
    view->addSeparator();
    view->addAction(tr("&Next Problem"), Qt::Key_F8, this, [this] { problems_->step(false); });
    view->addAction(tr("Pre&vious Problem"), Qt::SHIFT | Qt::Key_F8, this, [this] { problems_->step(true); });
    for (const int direction : {1, -1})
        view->addAction(
            direction > 0 ? tr("Ne&xt Tab") : tr("Previous Ta&b"),
            direction > 0 ? QKeySequence(Qt::CTRL | Qt::Key_Tab) : QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_Tab),
            this, [this, direction] {
                if (tabs_->count() > 0)
                    tabs_->setCurrentIndex((tabs_->currentIndex() + tabs_->count() + direction) % tabs_->count());
            });
    menu(Menu::Help).addAction(tr("&About RootSig Studio"), this, [this] {
        QMessageBox::about(
            this, tr("About"),
            tr("<b>RootSig Studio %1</b><p>An editor for Direct3D 12 root signatures.</p>").arg(ROOTSIG_VERSION));
    });
}

void MainWindow::addThemeMenu(QMenu& menu) {
    auto* group = new QActionGroup(this);
    for (const auto& [theme, label] :
         {std::pair(Theme::System, tr("&System")), {Theme::Light, tr("&Light")}, {Theme::Dark, tr("&Dark")}}) {
        QAction* action = group->addAction(menu.addAction(label, this, [chosen = theme] {
            QSettings().setValue(themeKey, static_cast<int>(chosen));
            applyTheme(chosen);
        }));
        action->setCheckable(true);
        action->setChecked(theme == storedTheme());
    }
}

void MainWindow::addToolBar() {
    QToolBar* bar = QMainWindow::addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    // The icons give way before a button does.
    const auto fit = [this, bar] {
        bar->setToolButtonStyle(docks_.isNarrow() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    };
    fit();
    connect(&docks_, &Docks::refitted, bar, fit);
    bar->addWidget(new SignaturePickers(workspace_));
    bar->addSeparator();
    edits_.fillToolBar(*bar);
    auto* spring = new QWidget;
    spring->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(spring);
    bar->addAction(files_.exportMenu()->menuAction());
    auto* exportButton = static_cast<QToolButton*>(bar->widgetForAction(files_.exportMenu()->menuAction()));
    exportButton->setPopupMode(QToolButton::InstantPopup);
    exportButton->setMinimumWidth(exportButton->sizeHint().width() + 16);
}

void MainWindow::addStatusBar() {
    QLabel* cursor = plainLabel();
    // A width that follows the text would lay the window out again on every keystroke.
    cursor->setFixedSize(cursor->fontMetrics().horizontalAdvance("Ln 000000, Col 0000"), cursor->sizeHint().height());
    cursor->setAlignment(Qt::AlignCenter);
    // Opaque, so that the window behind it is not painted on every keystroke either.
    cursor->setAutoFillBackground(true);
    auto* strip = new StatusStrip(workspace_);
    connect(strip, &StatusStrip::problemsClicked, this, [this] { docks_.raise(problems_); });
    statusBar()->addPermanentWidget(strip);
    statusBar()->addPermanentWidget(cursor);
    // The typed character is painted first; the position follows within the frame, like the panels.
    auto* soon = new QTimer(cursor);
    soon->setSingleShot(true);
    soon->setInterval(analysisDelayMs);
    connect(tabs_, &EditorTabs::cursorMoved, soon, qOverload<>(&QTimer::start));
    connect(soon, &QTimer::timeout, this, [this, cursor] {
        const QTextCursor at = tabs_->currentPage() ? tabs_->currentPage()->editor().textCursor() : QTextCursor();
        cursor->setText(at.isNull() ? QString()
                                    : tr("Ln %1, Col %2").arg(at.blockNumber() + 1).arg(at.positionInBlock() + 1));
    });
    connect(&workspace_, &Workspace::announced, this,
            [this](const QString& message) { statusBar()->showMessage(message, 4000); });
}

std::optional<Diagnostic> MainWindow::chosenProblem() {
    const SignatureEditor& editor = tabs_->currentPage()->editor();
    const Diagnostic* selected = problems_->selectedProblem();
    if (selected && (problems_->isAncestorOf(focusWidget()) || editor.isOn(*selected)))
        return *selected;
    // The list starts afresh when going to a problem opens an include.
    for (const Diagnostic* problem : editor.problemsAtCursor())
        if (editor.textCursor().hasSelection() && editor.isOn(*problem))
            return *problem;
    return std::nullopt;
}

void MainWindow::showProblemMenu(const Diagnostic& problem, const QPoint& position) {
    QMenu menu;
    emit problemMenuOpening(menu, problem);
    if (!menu.isEmpty())
        menu.exec(position);
}

void MainWindow::showTextMenu(EditorPage& page, const QPoint& position) {
    SignatureEditor& editor = page.editor();
    if (!editor.textCursor().hasSelection())
        editor.setTextCursor(editor.cursorForPosition(position));
    page.document().flush();
    const SnapshotPtr snapshot = page.document().snapshot();
    const std::unique_ptr<QMenu> standard(editor.createStandardContextMenu());
    QMenu menu;
    const std::optional<Diagnostic> chosen = chosenProblem();
    const std::vector<const Diagnostic*> problems = chosen ? std::vector{&*chosen} : editor.problemsAtCursor();
    for (const Diagnostic* problem : problems)
        emit problemMenuOpening(menu, *problem);
    if (problems.empty() && workspace_.selection())
        emit elementMenuOpening(menu);
    menu.addSeparator();
    menu.addActions(standard->actions());
    menu.exec(editor.viewport()->mapToGlobal(position));
}

void MainWindow::offerRecovery() {
    const QList<Recovery::UnsavedCopy> copies = recovery_.findCopies();
    if (copies.isEmpty())
        return;
    QStringList titles;
    for (const Recovery::UnsavedCopy& copy : copies)
        titles << copy.title;
    const std::optional<int> answer =
        ask(this, tr("Restore unsaved work?"),
            tr("RootSig Studio ended while these had unsaved edits:\n%1").arg(titles.join('\n')),
            {{tr("&Restore")}, {tr("&Discard"), QMessageBox::DestructiveRole}}, tr("Ask &Next Time"));
    for (const Recovery::UnsavedCopy& copy : copies) {
        if (answer == 1)
            Recovery::discard(copy);
        if (answer == 0 && recovery_.restore(copy))
            tabs_->currentPage()->fileNotice().say(
                Severity::Warning, tr("The file on disk has changed since these edits were made. Undo shows it."));
    }
}

void MainWindow::start(const QStringList& paths) {
    emit started();
    const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation);
    // First, so that unsaved edits go into the tabs of their files.
    const bool restored = (new SavedTabs(workspace_, *tabs_, files_, folder, this))->restore();
    offerRecovery();
    files_.openArguments(paths);
    if (restored || !paths.isEmpty() || !workspace_.documents().isEmpty())
        return;
    workspace_.add(examples().front().document());
    emit startedEmpty();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    docks_.saveLayout();
    event->setAccepted(files_.closeAll());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event) {
    // A move would have the file manager delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            QMetaObject::invokeMethod(this, [this, url] { files_.open(url.toLocalFile()); }, Qt::QueuedConnection);
}

} // namespace rootsig::ui
