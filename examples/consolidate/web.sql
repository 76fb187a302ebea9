-- PostgreSQL. Every row is made up.
create table accounts (member_number integer primary key, first_name text, last_name text, email text, updated_at timestamptz);
insert into accounts values
  (17, 'Test', 'One', 'One@Example.com', '2024-05-01 10:00+00'),
  (42, 'Test', 'Two', 'two@example.com', '2023-01-15 08:30+00');

create table rates (currency char(3), day date, euros numeric(10, 6), primary key (currency, day));
insert into rates values ('EUR', '2000-01-01', 1), ('USD', '2024-05-03', 0.930750), ('USD', '2024-05-06', 0.928000);

create table orders (id bigint primary key, member_number integer, placed_on date, currency char(3), total numeric(12, 2));
insert into orders values (1, 17, '2024-05-05', 'USD', 100.00), (2, 42, '2024-05-06', 'EUR', 19.99);
