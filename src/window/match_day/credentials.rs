//! How to reach a contest server.

use std::fmt;

use url::Url;

use crate::contest::{Client, ClientError};

/// They are never saved, and their debug output is empty. Even the address may hold a token.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Credentials {
    pub url: String,
    pub token: String,
    /// In the Vietnamese protocol; otherwise empty.
    pub question: String,
    /// What team-mates must send to our relay.
    pub relay_token: String,
}

impl fmt::Debug for Credentials {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct(stringify!(Credentials)).finish_non_exhaustive()
    }
}

impl Credentials {
    pub fn client(&self) -> Result<Client, ClientError> {
        Client::new(&self.url, Some(&self.token), Some(&self.question))
    }

    /// The address without the parts that can hold a secret: the user, the password, the query and
    /// the fragment. Nothing is kept of text that is no address.
    pub fn public_url(&self) -> String {
        let scheme = if self.url.contains("://") { "" } else { "http://" };
        let Ok(mut url) = Url::parse(&format!("{scheme}{}", self.url.trim())) else {
            return String::new();
        };
        url.set_query(None);
        url.set_fragment(None);
        url.set_password(None).and(url.set_username("")).map_or(String::new(), |()| url.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_address_keeps_its_scheme_and_loses_its_secrets() {
        for (given, saved) in [
            ("https://team:s3cret@example.org/", "https://example.org/"),
            (
                " HTTPS://team:s3@cret@example.org:8443/a?token=s3cret#b",
                "https://example.org:8443/a",
            ),
            ("https://example.org/@final/", "https://example.org/@final/"),
            ("team:s3cret@[::1]:80", "http://[::1]/"),
            ("https://team:s3/cret@example.org/", ""),
        ] {
            assert_eq!(
                Credentials { url: given.into(), ..Credentials::default() }.public_url(),
                saved
            );
        }
    }
}
