//! Where the program keeps its own files.

use std::path::{Path, PathBuf};

/// Puts all of the program's files under one folder, as for a portable installation.
#[cfg(not(browser))]
const HOME_VARIABLE: &str = "SPARSELIFE_HOME";

/// The places of the user's own files.
#[derive(Clone, Debug)]
pub struct Folders {
    /// The viewer's settings.
    pub settings_file: PathBuf,
    /// Unsaved work.
    pub recovery: PathBuf,
    /// The tabs that each window had open.
    pub tabs: PathBuf,
    /// Every pattern file here is in the library browser.
    pub library: PathBuf,
    /// Rule files.
    pub rules: PathBuf,
    /// The library that holds the named clipboards.
    pub clipboards: PathBuf,
    /// What can be worked out again.
    pub cache: PathBuf,
}

impl Folders {
    /// The browser's storage.
    #[cfg(browser)]
    pub fn find() -> Self {
        Self::under(Path::new(super::disk::STORED))
    }

    /// The platform's usual folders, or a hidden one here for a user with no home folder.
    #[cfg(not(browser))]
    pub fn find() -> Self {
        if let Some(home) = std::env::var_os(HOME_VARIABLE).filter(|home| !home.is_empty()) {
            let home = absolute(Path::new(&home));
            return Self::under(&home);
        }
        match directories::ProjectDirs::from("", "", "sparselife") {
            Some(folders) => Self::among(
                folders.config_dir(),
                folders.data_dir(),
                folders.cache_dir(),
            ),
            None => {
                let here = absolute(Path::new(".sparselife"));
                Self::under(&here)
            }
        }
    }

    /// The folders of rule files that an installed Golly has, the user's first.
    #[cfg(not(browser))]
    pub fn of_golly() -> Vec<PathBuf> {
        let user = directories::BaseDirs::new().into_iter().flat_map(|user| {
            [
                user.home_dir().join(".golly"),
                user.data_dir().join("Golly"),
            ]
        });
        let system = [
            "/usr/local/share/golly",
            "/usr/share/golly",
            "/Applications/Golly",
        ];
        let all = user
            .chain(system.map(PathBuf::from))
            .map(|golly| golly.join("Rules"));
        all.filter(|folder| folder.is_dir()).collect()
    }

    /// All in one folder.
    pub fn under(home: &Path) -> Self {
        Self::among(home, home, &home.join("cache"))
    }

    fn among(config: &Path, data: &Path, cache: &Path) -> Self {
        Self {
            settings_file: config.join("settings.json"),
            recovery: data.join("recovery"),
            tabs: data.join("tabs"),
            library: absolute(&data.join("library")),
            rules: data.join("rules"),
            clipboards: data.join("clipboards.json"),
            cache: cache.into(),
        }
    }
}

/// One spelling for a path that will still be right from another working directory.
pub fn absolute(path: &Path) -> PathBuf {
    dunce::canonicalize(path)
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.into())
}
