#include "widgets/panels/project_panel.h"

#include "core/analysis/project_settings.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/document_files.h"
#include "widgets/panels/problems_panel.h"

#include <QDir>

namespace rootsig::ui {
namespace {

using Scan = Result<std::vector<FileSummary>>;

void scanFolder(QPromise<Scan>& promise, const std::string& folder) {
    const Result<std::vector<std::string>> paths =
        filesBelow(folder, [&](std::string_view path) { return !promise.isCanceled() && mayHoldSignatureText(path); });
    if (!paths) {
        promise.addResult(Scan(failure(paths.error())));
        return;
    }
    promise.setProgressRange(0, static_cast<int>(paths->size()));
    const auto includes = std::make_shared<IncludeCache>();
    const auto settings = std::make_shared<SettingsFinder>();
    std::vector<FileSummary> files(paths->size());
    std::atomic<int> done = 0;
    forEachInParallel(files.size(), [&](size_t index) {
        if (promise.isCanceled())
            return;
        const std::string& path = (*paths)[index];
        Options options;
        options.environment = rememberedEnvironment(qt(path));
        options.fallBackOnIncludes = false;
        options.includes = includes;
        options.settings = settings;
        const Result<Analysis> analysis = analyseFile(path, options);
        files[index] = analysis ? summarise(*analysis) : FileSummary{path, analysis.error()};
        promise.setProgressValue(++done);
    });
    reconcile(files);
    promise.addResult(Scan(std::move(files)));
}

} // namespace

ProjectPanel::ProjectPanel(Workspace& workspace)
    : Panel(workspace), rescan_(toolButton(tr("Scan Again"), this, [this] { scan(); })),
      list_(new ListView({tr("Signature"), tr("File")}, 0)) {
    list_->setObjectName("project");
    list_->setAccessibleName(tr("Signatures in the folder"));
    list_->wrapColumn();
    list_->setPlaceholder(tr("Open a folder from the File menu to list all its signatures and their problems."));
    rescan_->hide();
    QHBoxLayout* bar = rowOf({job_, rescan_});
    bar->setStretch(0, 1);
    QVBoxLayout* column = columnIn(this);
    column->addLayout(bar);
    column->addWidget(list_);
    setFocusProxy(list_);
    connect(list_, &QTreeWidget::itemActivated, this, &ProjectPanel::goTo);
    connect(list_, &QTreeWidget::itemClicked, this, &ProjectPanel::goTo);
    connect(&workspace, &Workspace::added, this, [this](const Document* document) {
        connect(document, &Document::saved, this, [this, document] {
            if (!folder_.isEmpty() && document->path().startsWith(folder_))
                scan();
        });
    });
}

void ProjectPanel::openFolder(const QString& folder) {
    folder_ = QDir(folder).absolutePath();
    list_->clear();
    list_->setPlaceholder({});
    rescan_->show();
    scan();
}

void ProjectPanel::scan() {
    job_->start<Scan>([folder = folder_.toStdString()](QPromise<Scan>& promise) { scanFolder(promise, folder); },
                      [this](const Scan& files) {
                          if (files)
                              showFiles(*files);
                          else
                              job_->setSummary(tr("No results: %1").arg(qt(files.error())));
                      });
}

QTreeWidgetItem* ProjectPanel::addItem(QTreeWidgetItem* parent, const QStringList& texts, const QString& file,
                                       const Place& place) {
    auto* item = new QTreeWidgetItem(parent, texts);
    item->setData(0, Qt::UserRole, static_cast<qulonglong>(targets_.size()));
    item->setToolTip(0, tooltip({}, texts.front().toStdString()));
    item->setToolTip(1, tooltip({}, QDir(folder_).relativeFilePath(file).toStdString()));
    targets_.emplace_back(file, place);
    return item;
}

void ProjectPanel::addProblems(QTreeWidgetItem* parent, const QString& file, const std::vector<Diagnostic>& problems) {
    if (problems.empty())
        return;
    for (const Diagnostic& problem : problems)
        addItem(parent, {qt(problem.message), shortPlace(problem.place)}, file, problem.place)
            ->setIcon(0, iconOf(problem.severity));
    parent->setIcon(0, iconOf(std::ranges::min(problems, {}, &Diagnostic::severity).severity));
}

void ProjectPanel::showFiles(const std::vector<FileSummary>& files) {
    list_->clear();
    targets_.clear();
    // A macro that many shaders include is listed once.
    QHash<QString, QTreeWidgetItem*> listed;
    for (const FileSummary& file : files) {
        const QString path = qt(file.path);
        if (!file.failure.empty())
            addItem(list_->invisibleRootItem(), {qt(file.failure), qt(fileNameOf(file.path))}, path, {})
                ->setIcon(0, iconOf(Severity::Error));
        for (const SignatureSummary& signature : file.signatures) {
            const Declaration& declaration = signature.declarations.front();
            QString key = qt(describe(declaration.place) + std::to_string(signature.dwords));
            for (const Diagnostic& problem : signature.diagnostics)
                key += qt(problem.message);
            if (!signature.partOf.empty() || listed.contains(key))
                continue;
            QTreeWidgetItem* item = addItem(list_->invisibleRootItem(),
                                            {qt(declaration.name), qt(fileNameOf(declaration.place.file->path()))},
                                            path, declaration.place);
            item->setToolTip(0, tooltip(declaration.name, counted(signature.dwords, "DWORD")));
            addProblems(item, path, signature.diagnostics);
            addProblems(item, path, file.diagnostics);
            listed[key] = item;
        }
    }
    const std::vector<Diagnostic> problems = distinctDiagnostics(files);
    const auto count = [&](Severity severity) {
        return counted(static_cast<uint64_t>(std::ranges::count(problems, severity, &Diagnostic::severity)),
                       nameOf(severity));
    };
    job_->setSummary(qt(formatted("{}: {} in {}\n{}, {}", QDir(folder_).dirName().toStdString(),
                                  counted(static_cast<uint64_t>(listed.size()), "signature"),
                                  counted(files.size(), "file"), count(Severity::Error), count(Severity::Warning))));
    list_->setPlaceholder(tr("No file below this folder holds a root signature."));
    list_->expandAll();
    list_->fitColumns();
}

void ProjectPanel::goTo(const QTreeWidgetItem* item) {
    const auto [file, place] = targets_[item->data(0, Qt::UserRole).toULongLong()];
    if (const Result<Document*> opened =
            workspace().open(place.file && !place.file->isBinary() ? qt(place.file->path()) : file);
        !opened)
        emit workspace().announced(qt(opened.error()));
    else if (place.file)
        workspace().reveal(place);
}

} // namespace rootsig::ui
