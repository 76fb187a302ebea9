-- MySQL. Every row is made up.
create table MEMBERS (MEMB_NO char(6) primary key, MEMB_NM varchar(30), CHG_DT char(10));
insert into MEMBERS values ('000042', 'Test Two-Renamed ', '03.02.2024'), ('000099', ' Test Three', '1.12.2022');

create table RECEIPTS (RCPT_NO int primary key, MEMB_NO char(6), SALE_DT char(10), TOT_CENTS int, VOID_FLG char(1));
insert into RECEIPTS values
  (1, '000099', '04.05.2024', 1250, 'N'),
  (2, null, '04.05.2024', 399, 'N'),
  (3, '000042', '04.05.2024', 7000, 'Y'),
  (4, '000042', '31.04.2024', 525, 'N');
